/*
 * A fixed yardstick: it plays the move after which it has the most stones compared with its
 * opponent, so it steals, and captures all it can. It never looks at paths. Ties go by its seed.
 */
#include "client/bots/cachex/bots.h"
#include "client/bots/merit.h"
#include "common/games/cachex/cachex.h"

/* A steal takes one stone from the opponent, and gives the mover one, as a placing does. */
static struct merit stones_taken(const void *opaque, game_move move)
{
    const struct cachex_state *state = opaque;
    struct cachex_board board = state->board;
    return (struct merit){{move == CACHEX_STEAL ? 1 : cachex_apply(state, move, &board).count}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, stones_taken, turn->prng);
}

const struct strategy cachex_greedy_stones = {
    .game = &cachex_game,
    .name = "greedy-stones",
    .choose = choose,
};
