/*
 * A fixed yardstick that collects pieces: the most now, then the most tokens free to collect, then
 * the most pieces within reach of the next roll. Of equal moves it takes the hindmost, which has
 * the most pots before it. Finishing ends the collecting, so it finishes only to win.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/outlook.h"

/* Where an exit leads is unknown, and a held token has nothing in reach. */
static int64_t pieces_brought_in_reach(const struct chutes_state *state, const struct outlook *move)
{
    if (move->exits)
        return 0;
    int64_t after = move->enters_hold ? 0 : outlook_reach_from(state, move->landing.cell).pieces;
    return after - outlook_reach_from(state, move->token->cell).pieces;
}

static struct merit merit_of(const void *opaque, game_move legal)
{
    const struct chutes_state *state = opaque;
    struct outlook move = outlook_of(state, legal);
    if (move.finishes)
        return (struct merit){{outlook_finish_wins(state) ? INT64_MAX : -1}};
    return (struct merit){{
        move.landing.treasure,
        move.exits - move.enters_hold,
        pieces_brought_in_reach(state, &move),
        -(int64_t)move.landing.cell,
    }};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy chutes_treasure = {
    .game = &chutes_game, .name = "treasure", .choose = choose};
