/*
 * A fixed yardstick that keeps its tokens free. It leaves a hold whenever it may, and enters one
 * only when it must. Otherwise it leaves the fewest holds within reach of the next roll, and only
 * then thinks of pieces and progress.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/outlook.h"

enum safety {
    ENTERS_QUEUE, /* where it may have to wait for others, as well as for its key */
    ENTERS_HOLD,
    STAYS_FREE,
    GETS_FREE,
    FINISHES,
};

static enum safety safety_of(const struct chutes_state *state, const struct outlook *move)
{
    if (move->finishes)
        return FINISHES;
    if (move->exits)
        return GETS_FREE;
    if (!move->enters_hold)
        return STAYS_FREE;
    return chutes_cells(state)[move->landing.cell].tile == CHUTES_HOLD ? ENTERS_HOLD : ENTERS_QUEUE;
}

static struct merit merit_of(const void *opaque, game_move legal)
{
    const struct chutes_state *state = opaque;
    struct outlook move = outlook_of(state, legal);
    enum safety safety = safety_of(state, &move);
    int64_t holds_escaped = 0;
    if (safety == STAYS_FREE)
        holds_escaped = outlook_reach_from(state, move.token->cell).holds -
                        outlook_reach_from(state, move.landing.cell).holds;
    return (struct merit){
        {safety, holds_escaped, move.landing.treasure, move.landing.cell},
    };
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy chutes_cautious = {
    .game = &chutes_game, .name = "cautious", .choose = choose};
