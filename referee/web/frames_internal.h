/* What a match's frames hold. Only for frames.c and frames_write.c. */
#pragma once

#include "referee/web/frames.h"
#include "referee/web/json_list.h"

struct frames {
    char *id;
    const struct game *game;
    struct settings settings;
    char *seed;                  /* NULL for a record that has none */
    json_t *setup;               /* or NULL */
    struct buffer seats;         /* the fields "players" and "budgets" */
    struct buffer status;        /* "open", "usage", "result", "summary" and "seed" */
    struct buffer voided_status; /* the same, should the host void it; empty until it is over */
    int64_t opening_turns;
    const char *warning;
    struct json_list events;
    struct json_list times; /* one for each turn */

    void *head; /* the state after every event that has been found */
    size_t state_size;
    /* The state at every `stride`-th frame, so that a frame is never far from one. */
    struct buffer keyframes;
    size_t stride;
};

void frames_play_event(const struct frames *frames, void *state, const json_t *event);
