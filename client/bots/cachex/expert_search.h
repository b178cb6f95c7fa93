/* Alpha-beta, which follows promising moves deep and gives the others a glance. */
#pragma once

#include "client/bots/cachex/expert_moves.h"
#include "client/bots/cachex/expert_table.h"
#include "client/bots/pace.h"

enum {
    EXPERT_WIN = 30000, /* less the turn on which it comes, so that a sooner win is a better one */
    EXPERT_LEAST_WIN = EXPERT_WIN - CACHEX_MAX_TURNS,
    EXPERT_DRAW = -150, /* for the expert, which would rather play on from a little behind */
};

/* One turn's search. Set everything above `nodes`, and leave the rest zero. */
struct expert_search {
    const struct cachex_state *root;
    struct expert_table *table;
    struct expert_lessons *lessons;
    struct pace pace;
    int victim_worth;
    bool is_exhaustive; /* tries every move to the full depth */

    int64_t nodes;
    bool is_stopped;                   /* by the pace: every value since then is meaningless */
    uint64_t line[EXPERT_MAX_PLY + 1]; /* the keys on the way to the present node, by ply */
};

/* Values at or below alpha are of no interest, and those from beta up are all good enough. */
struct expert_window {
    int alpha;
    int beta;
};

/*
 * The value of a move for the seat that makes it, `depth` moves deep with itself. Outside the
 * window it is only a bound. The move is first searched `doubt` moves less deep, and in full only
 * if it then beats alpha.
 */
int expert_search_move(struct expert_search *search, const struct cachex_position *position,
                       game_move move, int depth, struct expert_window window, int doubt);
/* The doubt about a quiet move that comes after `place` others. */
int expert_search_doubt(const struct expert_search *search, int depth, size_t place);
