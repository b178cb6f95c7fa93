#include "client/lib/include/referee/chutes.h"

#include "client/lib/misuse.h"
#include "common/games/chutes/chutes.h"

#include <assert.h>

static_assert((int)REFEREE_CHUTES_JSTACK == CHUTES_JSTACK, "a tile is passed on as it is");

static const struct chutes_state *state_of(const char *function, const referee_position *position)
{
    return check_game(function, position, &chutes_game);
}

referee_chutes_settings referee_chutes_get_settings(const referee_position *position)
{
    const struct chutes_state *state = state_of(__func__, position);
    return (referee_chutes_settings){
        .die = (int)state->die,
        .tokens = (int)state->tokens_each,
        .width = (int)state->width,
        .depth = (int)state->depth,
        .floors = (int)state->floors,
        .last_cell = (int)state->last_cell,
        .finish_value = (double)state->finish_value / GAME_SCORE_UNIT,
        .piece_value = (double)state->piece_value / GAME_SCORE_UNIT,
    };
}

referee_chutes_cell referee_chutes_get_cell(const referee_position *position, int cell)
{
    const struct chutes_state *state = state_of(__func__, position);
    check_range(__func__, "the cell", cell, 0, (int)state->last_cell);
    const struct chutes_cell *found = &chutes_cells(state)[cell];
    bool is_pot = chutes_is_pot(found->tile);
    return (referee_chutes_cell){
        .tile = found->tile,
        .factor = is_pot ? 0 : found->factor,
        .pieces = is_pot ? chutes_pot_pieces(state, (uint32_t)cell) : 0,
    };
}

referee_chutes_token referee_chutes_get_token(const referee_position *position, int seat, int token)
{
    const struct chutes_state *state = state_of(__func__, position);
    check_seat(__func__, position, seat);
    check_range(__func__, "the token", token, 0, (int)state->tokens_each - 1);
    const struct chutes_token *found = &chutes_tokens_of(state, (unsigned)seat)[token];
    return (referee_chutes_token){
        .cell = (int)found->cell,
        .key = found->key,
        .ahead = (int)chutes_ahead(state, found),
    };
}

int64_t referee_chutes_treasure(const referee_position *position, int seat)
{
    check_seat(__func__, position, seat);
    return state_of(__func__, position)->treasure[seat];
}

int referee_chutes_roll(const referee_position *position)
{
    const struct chutes_state *state = state_of(__func__, position);
    return state->progress.rolled ? (int)state->roll : 0;
}

referee_move referee_chutes_pick(int token)
{
    check_range(__func__, "the token", token, 0, CHUTES_MAX_TOKENS - 1);
    return move_marked((game_move)token);
}

int referee_chutes_move_token(referee_move move)
{
    return (int)check_move(__func__, move);
}

referee_chutes_option referee_chutes_preview(const referee_position *position, referee_move move)
{
    const struct chutes_state *state = state_of(__func__, position);
    game_move index = check_legal(__func__, position, move);
    const struct chutes_token *token = &chutes_tokens_of(state, state->progress.seat)[index];
    struct chutes_landing landing = {.cell = token->cell};
    if (token->key == 0)
        landing = chutes_preview(state, token->cell + state->roll, state->roll);
    return (referee_chutes_option){
        .token = (int)index,
        .is_held = token->key != 0,
        .cell = (int)landing.cell,
        .treasure = (int)landing.treasure,
    };
}
