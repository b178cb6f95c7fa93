#include "common/games/cachex/board.h"

#include <string.h>

const int cachex_steps[CACHEX_NEIGHBOURS] = {
    CACHEX_STRIDE - 1, CACHEX_STRIDE, 1, -CACHEX_STRIDE + 1, -CACHEX_STRIDE, -1,
};

void cachex_board_clear(struct cachex_board *board, unsigned size)
{
    board->size = (uint8_t)size;
    memset(board->hexes, CACHEX_WALL, sizeof board->hexes);
    for (unsigned r = 0; r < size; r++)
        memset(&board->hexes[cachex_hex(r, 0)], CACHEX_EMPTY, size);
}

/* A bit for each direction in which the stone on `hex` captures its neighbour. */
static unsigned capturing_directions(const struct cachex_board *board, unsigned hex, unsigned seat)
{
    const uint8_t *placed = &board->hexes[hex];
    unsigned opponent = cachex_opponent(seat);
    unsigned directions = 0;
    for (unsigned a = 0; a < CACHEX_NEIGHBOURS; a++) {
        if (placed[cachex_steps[a]] != opponent)
            continue;
        for (unsigned apart = 1; apart <= 2; apart++) {
            unsigned b = (a + apart) % CACHEX_NEIGHBOURS;
            if (placed[cachex_steps[b]] == opponent &&
                placed[cachex_steps[a] + cachex_steps[b]] == seat)
                directions |= 1U << a | 1U << b;
        }
    }
    return directions;
}

struct cachex_captures cachex_board_place(struct cachex_board *board, unsigned hex, unsigned seat)
{
    static const uint8_t by_ascending_step[CACHEX_NEIGHBOURS] = {4, 3, 5, 2, 0, 1};
    board->hexes[hex] = (uint8_t)seat;
    unsigned directions = capturing_directions(board, hex, seat);

    struct cachex_captures captures = {0};
    for (unsigned i = 0; directions && i < CACHEX_NEIGHBOURS; i++) {
        unsigned direction = by_ascending_step[i];
        if (directions >> direction & 1) {
            unsigned captured = hex + cachex_steps[direction];
            board->hexes[captured] = CACHEX_EMPTY;
            captures.hexes[captures.count++] = (uint8_t)captured;
        }
    }
    return captures;
}

void cachex_board_steal(struct cachex_board *board, unsigned hex)
{
    board->hexes[hex] = CACHEX_EMPTY;
    board->hexes[cachex_mirror(hex)] = CACHEX_BLUE;
}

bool cachex_board_trace_chain(const struct cachex_board *board, unsigned hex,
                              bool chain[static CACHEX_GRID])
{
    unsigned seat = board->hexes[hex];
    uint8_t pending[CACHEX_MAX_SIZE * CACHEX_MAX_SIZE];
    unsigned pending_count = 0;
    unsigned depths = 0;

    chain[hex] = true;
    pending[pending_count++] = (uint8_t)hex;
    while (pending_count > 0) {
        unsigned stone = pending[--pending_count];
        depths |= 1U << cachex_depth(stone, seat);
        for (unsigned direction = 0; direction < CACHEX_NEIGHBOURS; direction++) {
            unsigned next = stone + cachex_steps[direction];
            if (board->hexes[next] == seat && !chain[next]) {
                chain[next] = true;
                pending[pending_count++] = (uint8_t)next;
            }
        }
    }
    return depths == (1U << board->size) - 1;
}
