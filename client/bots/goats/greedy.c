/*
 * A fixed yardstick: the highest own score after the move, then the largest total of sums on
 * mountains that still had tokens, then the first in `legal`.
 */
#include "client/bots/goats/bots.h"
#include "common/games/goats/goats.h"

struct merit {
    unsigned points;
    unsigned live_sums;
};

static struct merit merit_of(const struct goats_state *state, game_move claim)
{
    struct goats_state after = *state;
    goats_apply(&after, claim);
    struct merit merit = {.points = goats_points(&after.players[state->progress.seat])};
    for (unsigned i = 0; goats_claim_sum(claim, i); i++) {
        unsigned sum = goats_claim_sum(claim, i);
        if (state->piles[sum - GOATS_LOWEST_SUM] > 0)
            merit.live_sums += sum;
    }
    return merit;
}

static bool is_better(struct merit a, struct merit b)
{
    return a.points != b.points ? a.points > b.points : a.live_sums > b.live_sums;
}

static game_move choose(const struct strategy_turn *turn)
{
    game_move best = turn->legal[0];
    struct merit best_merit = merit_of(turn->state, best);
    for (size_t i = 1; i < turn->legal_count; i++) {
        struct merit merit = merit_of(turn->state, turn->legal[i]);
        if (is_better(merit, best_merit)) {
            best = turn->legal[i];
            best_merit = merit;
        }
    }
    return best;
}

const struct strategy goats_greedy = {.game = &goats_game, .name = "greedy", .choose = choose};
