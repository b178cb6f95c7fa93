/* Cachex's positions and moves. A hex is (r, q), with both from 0 to size - 1. */
#ifndef REFEREE_CACHEX_H
#define REFEREE_CACHEX_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REFEREE_CACHEX_MAX_SIZE 15

/* A stone's value is its owner's seat. */
typedef enum referee_cachex_stone {
    REFEREE_CACHEX_RED,  /* joins r = 0 to r = size - 1 */
    REFEREE_CACHEX_BLUE, /* joins q = 0 to q = size - 1 */
    REFEREE_CACHEX_EMPTY
} referee_cachex_stone;

typedef struct referee_cachex_hex {
    int r;
    int q;
} referee_cachex_hex;

int referee_cachex_size(const referee_position *position);
referee_cachex_stone referee_cachex_at(const referee_position *position, int r, int q);
/* Those on the board, in order around the hex. Returns how many. */
int referee_cachex_neighbours(const referee_position *position, int r, int q,
                              referee_cachex_hex neighbours[6]);

/* These two make a move, legal or not. */
referee_move referee_cachex_place(int r, int q);
referee_move referee_cachex_steal(void);
/* Where a move puts its stone. Not for the steal. */
referee_cachex_hex referee_cachex_move_hex(referee_move move);

#ifdef __cplusplus
}
#endif

#endif
