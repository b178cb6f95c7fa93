/*
 * A fixed yardstick: the most points at once, then the furthest cell, then the first in `legal`. A
 * held token gains nothing, and counts as where it stands.
 */
#include "client/bots/chutes/bots.h"
#include "common/games/chutes/chutes.h"

struct merit {
    int64_t points;
    uint32_t cell;
};

static struct merit merit_of(const struct chutes_state *state, game_move move)
{
    const struct chutes_token *token = &chutes_tokens_of(state, state->progress.seat)[move];
    if (token->key != 0)
        return (struct merit){.cell = token->cell};

    struct chutes_landing landing = chutes_preview(state, token->cell + state->roll, state->roll);
    struct merit merit = {.points = landing.treasure * state->piece_value, .cell = landing.cell};
    if (landing.cell == state->last_cell)
        merit.points += state->finish_value;
    return merit;
}

static bool is_better(struct merit a, struct merit b)
{
    return a.points != b.points ? a.points > b.points : a.cell > b.cell;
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

const struct strategy chutes_greedy = {.game = &chutes_game, .name = "greedy", .choose = choose};
