/*
 * Cachex's stones, without turns or history: small enough for a search to copy at every node.
 *
 * A hex is an index into a grid with a wall around the board, so that a step to a neighbour is one
 * addition and needs no bounds check. Hexes ascend by r, then q.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CACHEX_MIN_SIZE = 3,
    CACHEX_MAX_SIZE = 15,
    CACHEX_STRIDE = CACHEX_MAX_SIZE + 1, /* one column of wall serves both ends of a row */
    CACHEX_GRID = CACHEX_STRIDE * (CACHEX_MAX_SIZE + 2),
    CACHEX_NEIGHBOURS = 6,
};

/* A stone's value is its owner's seat. */
enum cachex_content {
    CACHEX_RED,
    CACHEX_BLUE,
    CACHEX_EMPTY,
    CACHEX_WALL,
};

struct cachex_board {
    uint8_t size;
    uint8_t hexes[CACHEX_GRID]; /* enum cachex_content */
};

struct cachex_captures {
    uint8_t count;
    uint8_t hexes[CACHEX_NEIGHBOURS]; /* ascending */
};

/* What to add to a hex for each of its neighbours, in order around it. */
extern const int cachex_steps[CACHEX_NEIGHBOURS];

static inline unsigned cachex_hex(unsigned r, unsigned q)
{
    return (r + 1) * CACHEX_STRIDE + q + 1;
}

static inline unsigned cachex_r(unsigned hex)
{
    return hex / CACHEX_STRIDE - 1;
}

static inline unsigned cachex_q(unsigned hex)
{
    return hex % CACHEX_STRIDE - 1;
}

/* (q, r) for (r, q). */
static inline unsigned cachex_mirror(unsigned hex)
{
    return cachex_hex(cachex_q(hex), cachex_r(hex));
}

static inline unsigned cachex_opponent(unsigned seat)
{
    return 1 - seat;
}

/* 0 on the first of a seat's two sides, and size - 1 on the other. */
static inline unsigned cachex_depth(unsigned hex, unsigned seat)
{
    return seat == CACHEX_RED ? cachex_r(hex) : cachex_q(hex);
}

void cachex_board_clear(struct cachex_board *board, unsigned size);
/* Puts a stone on an empty hex, and removes what it captures. */
struct cachex_captures cachex_board_place(struct cachex_board *board, unsigned hex, unsigned seat);
/* Swaps the red stone on `hex` for a blue one on its mirror image. */
void cachex_board_steal(struct cachex_board *board, unsigned hex);
/*
 * Marks the chain through the stone on `hex` in `chain`, which comes cleared. True if that chain
 * joins its owner's sides.
 */
bool cachex_board_trace_chain(const struct cachex_board *board, unsigned hex,
                              bool chain[static CACHEX_GRID]);
