/* Shows whether a bot survives being stolen from. */
#include "client/bots/cachex/bots.h"
#include "common/games/cachex/cachex.h"

static game_move choose(const struct strategy_turn *turn)
{
    return cachex_may_steal(turn->state) ? CACHEX_STEAL : cachex_greedy.choose(turn);
}

const struct strategy cachex_thief = {.game = &cachex_game, .name = "thief", .choose = choose};
