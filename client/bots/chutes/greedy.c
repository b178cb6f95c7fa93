/*
 * A fixed yardstick: the most points at once, then the furthest cell, then the first in `legal`. A
 * held token gains nothing, and counts as where it stands.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/merit.h"
#include "common/games/chutes/chutes.h"

static struct merit merit_of(const void *opaque, game_move move)
{
    const struct chutes_state *state = opaque;
    const struct chutes_token *token = &chutes_tokens_of(state, state->progress.seat)[move];
    if (token->key != 0)
        return (struct merit){{0, token->cell}};

    struct chutes_landing landing = chutes_preview(state, token->cell + state->roll, state->roll);
    int64_t points = landing.treasure * state->piece_value;
    if (landing.cell == state->last_cell)
        points += state->finish_value;
    return (struct merit){{points, landing.cell}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy chutes_greedy = {.game = &chutes_game, .name = "greedy", .choose = choose};
