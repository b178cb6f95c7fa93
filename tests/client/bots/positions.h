/* Positions of the playout that are set up by hand. */
#pragma once

#include "common/games/cachex/cachex.h"
#include "common/games/chutes/chutes.h"

/* Of the Chutes board that set_tokens lays. */
enum {
    POT = 12,
    JSTACK = 32,
    HOLD = 52,
    HOLD_Q = 72,
    PRIORITY_HOLD = 92,
    LAST = 499,
    ROLL = 2,
    RIVAL = 3, /* the first token of seat 1 */
};

/* A board, row after row with a space between, in the middle of a game. */
struct cachex_state *set_board(const char *rows, unsigned seat);
/* Seat 0 has rolled ROLL, with free tokens on these cells. */
struct chutes_state *set_tokens(uint32_t first, uint32_t second, uint32_t third);
