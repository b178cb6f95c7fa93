#include "client/lib/include/referee/cachex.h"

#include "client/lib/misuse.h"
#include "common/games/cachex/cachex.h"

#include <assert.h>

static_assert(REFEREE_CACHEX_MAX_SIZE == CACHEX_MAX_SIZE, "the header repeats the game's limit");
static_assert((int)REFEREE_CACHEX_EMPTY == CACHEX_EMPTY, "a stone is passed on as it is");

static const struct cachex_board *board_of(const char *function, const referee_position *position)
{
    const struct cachex_state *state = check_game(function, position, &cachex_game);
    return &state->board;
}

static unsigned check_hex(const char *function, int r, int q, int size)
{
    if (r < 0 || r >= size || q < 0 || q >= size)
        misuse(function, "(%d, %d) is off the board: r and q go from 0 to the size minus 1", r, q);
    return cachex_hex((unsigned)r, (unsigned)q);
}

static referee_cachex_hex coordinates(unsigned hex)
{
    return (referee_cachex_hex){(int)cachex_r(hex), (int)cachex_q(hex)};
}

int referee_cachex_size(const referee_position *position)
{
    return board_of(__func__, position)->size;
}

referee_cachex_stone referee_cachex_at(const referee_position *position, int r, int q)
{
    const struct cachex_board *board = board_of(__func__, position);
    return board->hexes[check_hex(__func__, r, q, board->size)];
}

int referee_cachex_neighbours(const referee_position *position, int r, int q,
                              referee_cachex_hex neighbours[6])
{
    const struct cachex_board *board = board_of(__func__, position);
    unsigned hex = check_hex(__func__, r, q, board->size);
    check_given(__func__, "array of neighbours", neighbours);
    int count = 0;
    for (unsigned direction = 0; direction < CACHEX_NEIGHBOURS; direction++) {
        unsigned next = hex + cachex_steps[direction];
        if (board->hexes[next] != CACHEX_WALL)
            neighbours[count++] = coordinates(next);
    }
    return count;
}

referee_move referee_cachex_place(int r, int q)
{
    return move_marked(check_hex(__func__, r, q, CACHEX_MAX_SIZE));
}

referee_move referee_cachex_steal(void)
{
    return move_marked(CACHEX_STEAL);
}

referee_cachex_hex referee_cachex_move_hex(referee_move move)
{
    game_move hex = check_move(__func__, move);
    if (hex == CACHEX_STEAL)
        misuse(__func__, "the move is STEAL, which names no hex: compare it with "
                         "referee_cachex_steal() first");
    return coordinates(hex);
}
