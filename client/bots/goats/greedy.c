/*
 * A fixed yardstick: the highest own score after the move, then the largest total of sums on
 * mountains that still had tokens, then the first in `legal`.
 */
#include "client/bots/goats/bots.h"
#include "client/bots/merit.h"
#include "common/games/goats/goats.h"

static struct merit merit_of(const void *opaque, game_move claim)
{
    const struct goats_state *state = opaque;
    struct goats_state after = *state;
    goats_apply(&after, claim);
    unsigned live_sums = 0;
    for (unsigned i = 0; goats_claim_sum(claim, i); i++) {
        unsigned sum = goats_claim_sum(claim, i);
        if (state->piles[sum - GOATS_LOWEST_SUM] > 0)
            live_sums += sum;
    }
    return (struct merit){{goats_points(&after.players[state->progress.seat]), live_sums}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy goats_greedy = {.game = &goats_game, .name = "greedy", .choose = choose};
