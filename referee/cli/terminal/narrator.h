/* Tells a match to a person as it is played: what `play` and its fronts share. */
#pragma once

#include "referee/match/viewer.h"
#include "referee/runner/local_match.h"

/* Its owner embeds it. */
struct narrator {
    void (*begin)(struct narrator *narrator, struct viewer *viewer,
                  const struct timeline *timeline);
    /* It must have the viewer follow or show the event. */
    void (*event)(struct narrator *narrator, struct viewer *viewer, const json_t *event);
    void (*end)(struct narrator *narrator, struct viewer *viewer, const struct result *result,
                const struct timeline *timeline);
};

/* Shows every event, and the result. */
extern const struct narrator plain_narrator;

/* Shows it, and waits as long as --delay asks. */
void narrator_show_event(struct viewer *viewer, const json_t *event);

/* As local_match_play, and tells it. */
bool narrator_play(struct narrator *narrator, const struct viewer_config *display,
                   const struct local_match_config *config, struct timeline *timeline,
                   char *const *bots, struct error *err);
