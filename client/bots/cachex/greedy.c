/*
 * A fixed yardstick: it plays the move after which the opponent's shortest path to a win is longest
 * compared with its own. Ties go by its seed.
 */
#include "client/bots/cachex/bots.h"
#include "client/bots/merit.h"
#include "common/games/cachex/cachex.h"

enum {
    CUT_OFF = 1000, /* longer than any path, so that a win outweighs everything else */
};

/* A breadth-first search in which a seat's own stones cost nothing. */
struct search {
    const struct cachex_board *board;
    unsigned seat;
    bool reached[CACHEX_GRID];
    /* Two stacks: the hexes reached at the present cost, and those that need one more stone. */
    uint8_t pending[2][CACHEX_MAX_SIZE * CACHEX_MAX_SIZE];
    unsigned pending_count[2];
};

static void reach(struct search *search, unsigned hex, int cost)
{
    unsigned content = search->board->hexes[hex];
    if (search->reached[hex] || (content != search->seat && content != CACHEX_EMPTY))
        return;
    search->reached[hex] = true;
    int stack = (cost + (content == CACHEX_EMPTY)) % 2;
    search->pending[stack][search->pending_count[stack]++] = (uint8_t)hex;
}

/* The fewest stones that the seat must add to join its sides. */
static int stones_to_win(const struct cachex_board *board, unsigned seat)
{
    struct search search = {.board = board, .seat = seat};
    for (unsigned i = 0; i < board->size; i++)
        reach(&search, seat == CACHEX_RED ? cachex_hex(0, i) : cachex_hex(i, 0), 0);

    for (int cost = 0; search.pending_count[0] + search.pending_count[1] > 0; cost++) {
        int stack = cost % 2;
        while (search.pending_count[stack] > 0) {
            unsigned hex = search.pending[stack][--search.pending_count[stack]];
            if (cachex_depth(hex, seat) == board->size - 1U)
                return cost;
            for (unsigned direction = 0; direction < CACHEX_NEIGHBOURS; direction++)
                reach(&search, hex + cachex_steps[direction], cost);
        }
    }
    return CUT_OFF;
}

static struct merit lead_after(const void *opaque, game_move move)
{
    const struct cachex_state *state = opaque;
    unsigned seat = state->progress.seat;
    struct cachex_board board = state->board;
    cachex_apply(state, move, &board);
    int lead = stones_to_win(&board, cachex_opponent(seat)) - stones_to_win(&board, seat);
    return (struct merit){{lead}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, lead_after, turn->prng);
}

const struct strategy cachex_greedy = {.game = &cachex_game, .name = "greedy", .choose = choose};
