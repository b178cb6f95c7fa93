/*
 * A fixed yardstick: it plays the move after which it has the most stones compared with its
 * opponent, so it steals, and captures all it can. It never looks at paths. Ties go by its seed.
 */
#include "client/bots/cachex/bots.h"
#include "common/games/cachex/cachex.h"

/* A steal takes one stone from the opponent, and gives the mover one, as a placing does. */
static unsigned stones_taken(const struct cachex_state *state, game_move move)
{
    struct cachex_board board = state->board;
    return move == CACHEX_STEAL ? 1 : cachex_apply(state, move, &board).count;
}

static game_move choose(const struct strategy_turn *turn)
{
    game_move best[GAME_MAX_MOVES] = {0};
    uint32_t best_count = 0;
    unsigned most_taken = 0;
    for (size_t i = 0; i < turn->legal_count; i++) {
        unsigned taken = stones_taken(turn->state, turn->legal[i]);
        if (taken > most_taken) {
            most_taken = taken;
            best_count = 0;
        }
        if (taken == most_taken)
            best[best_count++] = turn->legal[i];
    }
    return best[prng_below(turn->prng, best_count)];
}

const struct strategy cachex_greedy_stones = {
    .game = &cachex_game,
    .name = "greedy-stones",
    .choose = choose,
};
