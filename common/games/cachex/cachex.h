/* Cachex: Hex with captures. docs/rules/cachex.md has the rules. */
#pragma once

#include "common/games/cachex/board.h"
#include "common/games/game.h"

extern const struct game cachex_game;

/* Indexes into settings.values. */
enum {
    CACHEX_SETTING_SIZE,
};

enum cachex_ending {
    CACHEX_CONNECTION = 1,
    CACHEX_REPETITION,
    CACHEX_TURN_LIMIT,
};

enum {
    CACHEX_STEAL = 0, /* any other move is the hex on which a stone is placed */
    CACHEX_MAX_TURNS = 343,
    CACHEX_DRAWING_OCCURRENCES = 7,
    CACHEX_HISTORY_SLOT_BITS = 9,
    CACHEX_HISTORY_SLOTS = 1 << CACHEX_HISTORY_SLOT_BITS,
};

struct cachex_state {
    struct progress progress;
    struct cachex_board board;
    uint8_t last_hex; /* where the last move left its stone; 0 before the first */

    /* Every different board so far. Only history.c reads these. */
    uint16_t seen_count;
    uint16_t slots[CACHEX_HISTORY_SLOTS]; /* a hash table: 0, or 1 + the index of a seen board */
    uint8_t occurrences[CACHEX_MAX_TURNS];
    uint64_t seen_boards[];
};

bool cachex_may_steal(const struct cachex_state *state);
/* The centre, while the first stone may not go there. Otherwise 0, which is no hex. */
unsigned cachex_barred_hex(const struct cachex_state *state);
/* What a legal move of the seat to move does to `board`: the state's own, or a copy of it. */
struct cachex_captures cachex_apply(const struct cachex_state *state, game_move move,
                                    struct cachex_board *board);

/* How often `board` has stood after a move of this game. */
unsigned cachex_occurrences(const struct cachex_state *state, const struct cachex_board *board);
