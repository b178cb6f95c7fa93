/* A timeline whose rules are asked, by the protocol in docs/rules-protocol.md. */
#pragma once

#include "common/base/prng.h"
#include "referee/match/timeline_kinds.h"

enum asked_step {
    ASKED_START,
    ASKED_PLAY,
    ASKED_WITHDRAW,
};

/* The turns that are played before the bots come: at random, or as a record has them. */
struct asked_opening {
    unsigned random_turns;
    unsigned tries;
    struct prng prng;
    json_t *events;
    json_t *hidden_actions;
    size_t event_count;
    size_t next_event;
};

struct asked {
    struct timeline timeline;
    enum asked_step step;
    const json_t *action; /* of ASKED_PLAY, in `answer`; NULL for a skipped turn */
    game_move move;
    uint32_t leaving; /* of ASKED_WITHDRAW: a bit for each seat */
    json_t *answer;   /* the last */
    json_t *states[GAME_MAX_PLAYERS];
    struct buffer told[GAME_MAX_PLAYERS]; /* the events as each seat sees them */
    struct asked_opening opening;
    bool is_opening;
};

/* Forgets all that has happened, and asks for the start. */
void asked_restart(struct asked *asked);
/* Asks for the opening's next step, if it has one. */
bool asked_opening_go_on(struct asked *asked, struct error *err);
void asked_open_at_random(struct timeline *timeline, unsigned turns, uint64_t seed);
