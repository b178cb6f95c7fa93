/*
 * A fixed yardstick: the most points at once, then the furthest cell, then the first in `legal`. A
 * held token gains nothing, and counts as where it stands.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/outlook.h"

static struct merit merit_of(const void *opaque, game_move move)
{
    const struct chutes_state *state = opaque;
    struct outlook outlook = outlook_of(state, move);
    int64_t points = outlook.landing.treasure * state->piece_value;
    if (outlook.finishes)
        points += state->finish_value;
    return (struct merit){{points, outlook.landing.cell}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy chutes_greedy = {.game = &chutes_game, .name = "greedy", .choose = choose};
