/*
 * A fixed yardstick that wants to finish first, and ignores treasure. It finishes if it can, then
 * makes its leading token stand as well as possible, and then takes the largest gain.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/outlook.h"

/* Within a roll of the end every cell is as good as the next: each needs one exact face. */
static int64_t free_standing(const struct chutes_state *state, int64_t cell)
{
    int64_t last_stretch = (int64_t)state->last_cell - state->die;
    if (cell < 0)
        cell = 0;
    return cell < last_stretch ? cell : last_stretch;
}

static int64_t standing_after_exit(const struct chutes_state *state, uint32_t hold)
{
    int64_t mean_leap = (int64_t)chutes_cells(state)[hold].factor * (state->die + 1) / 2;
    return free_standing(state, hold + mean_leap);
}

/* A key takes `die` turns to come up, in which a free token would have run on. */
static int64_t held_standing(const struct chutes_state *state, uint32_t hold)
{
    return standing_after_exit(state, hold) - (int64_t)state->die * (state->die + 1) / 2;
}

/* The cell that a token is worth. */
static int64_t standing_of(const struct chutes_state *state, const struct chutes_token *token)
{
    return token->key != 0 ? held_standing(state, token->cell) : free_standing(state, token->cell);
}

static int64_t standing_after(const struct chutes_state *state, const struct outlook *move)
{
    if (move->exits)
        return standing_after_exit(state, move->landing.cell);
    if (move->enters_hold)
        return held_standing(state, move->landing.cell);
    return free_standing(state, move->landing.cell);
}

static struct merit merit_of(const void *opaque, game_move legal)
{
    const struct chutes_state *state = opaque;
    struct outlook move = outlook_of(state, legal);
    const struct chutes_token *tokens = chutes_tokens_of(state, state->progress.seat);
    int64_t moved = standing_after(state, &move);
    int64_t leader = moved;
    for (unsigned i = 0; i < state->tokens_each; i++) {
        int64_t standing = standing_of(state, &tokens[i]);
        if (&tokens[i] != move.token && standing > leader)
            leader = standing;
    }
    int64_t gain = moved - standing_of(state, move.token);
    return (struct merit){{move.finishes, leader, gain, moved}};
}

static game_move choose(const struct strategy_turn *turn)
{
    return merit_choose(turn, merit_of, NULL);
}

const struct strategy chutes_sprinter = {
    .game = &chutes_game, .name = "sprinter", .choose = choose};
