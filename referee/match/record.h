/* The record of a match: all that is needed to replay it, and to settle an appeal. */
#pragma once

#include "common/base/digest.h"
#include "referee/match/match.h"

enum {
    RECORD_FORMAT = 1,
};

/* What the match itself cannot know. Each is JSON text, and may be empty. */
struct record_context {
    struct span entries;  /* a value for each seat */
    struct span measured; /* fields */
};

/* Appends one line, for a match that is over. */
void record_write(const struct match *match, const struct record_context *context,
                  struct buffer *out);
/* Covers the seed, the settings, any staff's rules, a spectator's events and who sat where. */
void record_digest(const struct timeline *timeline, const struct result *result,
                   char hexadecimal[static DIGEST_TEXT_SIZE]);
