#include "client/bots/chutes/outlook.h"

struct outlook outlook_of(const struct chutes_state *state, game_move move)
{
    const struct chutes_token *token = &chutes_tokens_of(state, state->progress.seat)[move];
    if (token->key != 0)
        return (struct outlook){.token = token, .landing.cell = token->cell, .exits = true};

    struct chutes_landing landing = chutes_preview(state, token->cell + state->roll, state->roll);
    return (struct outlook){
        .token = token,
        .landing = landing,
        .enters_hold = chutes_is_hold(chutes_cells(state)[landing.cell].tile),
        .finishes = landing.cell == state->last_cell,
    };
}

struct outlook_reach outlook_reach_from(const struct chutes_state *state, uint32_t cell)
{
    struct outlook_reach reach = {0};
    uint32_t faces = state->die < OUTLOOK_MOST_FACES ? state->die : OUTLOOK_MOST_FACES;
    for (uint32_t roll = 1; roll <= faces && cell + roll <= state->last_cell; roll++) {
        struct chutes_landing landing = chutes_preview(state, cell + roll, roll);
        reach.pieces += landing.treasure;
        reach.holds += chutes_is_hold(chutes_cells(state)[landing.cell].tile);
    }
    return reach;
}

bool outlook_finish_wins(const struct chutes_state *state)
{
    unsigned own = state->progress.seat;
    int64_t points = state->treasure[own] * state->piece_value + state->finish_value;
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (seat != own && !game_has_forfeited(state, seat) &&
            state->treasure[seat] * state->piece_value >= points)
            return false;
    }
    return true;
}
