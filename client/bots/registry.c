#include "client/bots/registry.h"

#include "client/bots/cachex/bots.h"
#include "client/bots/chutes/bots.h"
#include "client/bots/goats/bots.h"

static game_move choose_at_random(const struct strategy_turn *turn)
{
    return turn->legal[prng_below(turn->prng, (uint32_t)turn->legal_count)];
}

static const struct strategy any_game_random = {.name = "random", .choose = choose_at_random};

static const struct strategy *const strategies[] = {
    &any_game_random, &cachex_greedy,  &cachex_greedy_stones, &cachex_search2,
    &cachex_search3,  &cachex_search4, &cachex_thief,         &cachex_expert,
    &goats_expert,    &goats_greedy,   &chutes_blocker,       &chutes_cautious,
    &chutes_expert,   &chutes_greedy,  &chutes_sprinter,      &chutes_treasure,
};

const struct strategy *strategy_find(const struct game *game, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        const struct strategy *strategy = strategies[i];
        if ((!strategy->game || strategy->game == game) && strcmp(strategy->name, name) == 0)
            return strategy;
    }
    return NULL;
}
