/*
 * What the Chutes yardsticks share: where a move leads. They
 * look only at tokens and at the cells within a roll of them, so a board's size costs nothing.
 */
#pragma once

#include "client/bots/merit.h"
#include "common/games/chutes/chutes.h"

enum {
    OUTLOOK_MOST_FACES = 12, /* of the next roll that are tried, so that a huge die stays cheap */
};

/* What a legal move is sure to do. Where an exit leads is left to a second roll. */
struct outlook {
    const struct chutes_token *token;
    struct chutes_landing landing; /* for an exit, the hold itself */
    bool exits;
    bool enters_hold;
    bool finishes;
};

/* What the faces of the next roll would bring a free token, added up. */
struct outlook_reach {
    int64_t pieces;
    int64_t holds;
};

struct outlook outlook_of(const struct chutes_state *state, game_move move);
struct outlook_reach outlook_reach_from(const struct chutes_state *state, uint32_t cell);
/* Whether finishing now would leave the seat to move with more points than any other. */
bool outlook_finish_wins(const struct chutes_state *state);
