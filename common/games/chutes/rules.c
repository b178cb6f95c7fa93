#include "common/games/chutes/internal.h"

void chutes_roll(void *opaque, struct chance *chance)
{
    struct chutes_state *state = opaque;
    state->roll = chance_roll(chance, CHANCE_TURN, state->progress.seat, state->die);
}

unsigned chutes_ahead(const struct chutes_state *state, const struct chutes_token *token)
{
    return chutes_cells(state)[token->cell].tile == CHUTES_HOLD ? 0 : token->place;
}

bool chutes_may_pick(const struct chutes_state *state, const struct chutes_token *token)
{
    if (token->key == 0)
        return token->cell + state->roll <= state->last_cell;
    return token->key == state->roll && chutes_ahead(state, token) == 0;
}

size_t chutes_legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES])
{
    const struct chutes_state *state = opaque;
    const struct chutes_token *tokens = chutes_tokens_of(state, state->progress.seat);
    size_t count = 0;
    for (game_move move = 0; move < state->tokens_each; move++) {
        if (chutes_may_pick(state, &tokens[move]))
            moves[count++] = move;
    }
    return count;
}

/* A floor up or down is a floor's cells on or back, and the board's end wraps to its start. */
static uint32_t jump(const struct chutes_state *state, uint32_t cell, uint32_t roll)
{
    uint32_t cell_count = state->last_cell + 1;
    uint32_t distance = roll % state->floors * state->width * state->depth;
    if (chutes_cells(state)[cell].factor < 0)
        distance = cell_count - distance;
    return (cell + distance) % cell_count;
}

/*
 * Every jump of a turn is the same distance, up or down, around a ring of floors. So a token first
 * meets a used JStack either by turning back to the previous one, or by coming round to the first.
 */
static uint32_t follow_jstacks(const struct chutes_state *state, uint32_t first, uint32_t roll)
{
    uint32_t previous = first;
    uint32_t cell = first;
    while (chutes_cells(state)[cell].tile == CHUTES_JSTACK) {
        uint32_t next = jump(state, cell, roll);
        if (next == previous || next == first)
            return next;
        previous = cell;
        cell = next;
    }
    return cell;
}

int64_t chutes_pot_pieces(const struct chutes_state *state, uint32_t cell)
{
    const struct chutes_cell *pot = &chutes_cells(state)[cell];
    return (int64_t)pot->stock * (pot->tile == CHUTES_POT_A ? state->pieces_per_removal : 1);
}

struct chutes_landing chutes_preview(const struct chutes_state *state, uint32_t cell, uint32_t roll)
{
    struct chutes_landing landing = {.cell = follow_jstacks(state, cell, roll)};
    const struct chutes_cell *reached = &chutes_cells(state)[landing.cell];
    if (reached->tile == CHUTES_POT_A && reached->stock > 0)
        landing.treasure = state->pieces_per_removal;
    else if (reached->tile == CHUTES_POT_B)
        landing.treasure = roll < (uint32_t)reached->stock ? roll : (uint32_t)reached->stock;
    return landing;
}

static bool is_held_on(const struct chutes_token *token, uint32_t cell)
{
    return token->cell == cell && token->key != 0;
}

size_t chutes_list_queue(const struct chutes_state *state, uint32_t cell,
                         uint16_t queue[static GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS])
{
    size_t length = 0;
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        if (is_held_on(&state->tokens[i], cell)) {
            queue[state->tokens[i].place] = (uint16_t)i;
            length++;
        }
    }
    return length;
}

static void enter_hold(struct chutes_state *state, struct chutes_token *token, uint32_t key)
{
    bool by_key = chutes_cells(state)[token->cell].tile == CHUTES_PRIORITY_HOLD;
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        struct chutes_token *other = &state->tokens[i];
        if (!is_held_on(other, token->cell))
            continue;
        if (by_key && other->key < key)
            other->place++;
        else
            token->place++;
    }
    token->key = (uint16_t)key;
}

static void leave_hold(struct chutes_state *state, struct chutes_token *token)
{
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        struct chutes_token *other = &state->tokens[i];
        if (is_held_on(other, token->cell) && other->place > token->place)
            other->place--;
    }
    token->key = 0;
    token->place = 0;
}

static struct chutes_landing land(struct chutes_state *state, struct chutes_token *token,
                                  uint32_t cell, uint32_t roll)
{
    struct chutes_landing landing = chutes_preview(state, cell, roll);
    struct chutes_cell *reached = chutes_edit_cell(state, landing.cell);
    token->cell = landing.cell;
    state->treasure[state->progress.seat] += landing.treasure;
    if (landing.treasure > 0)
        reached->stock -= reached->tile == CHUTES_POT_A ? 1 : (int32_t)landing.treasure;
    else if (chutes_is_hold(reached->tile))
        enter_hold(state, token, roll);
    else if (landing.cell == state->last_cell)
        state->progress.ending = CHUTES_FINISH;
    return landing;
}

static struct chutes_landing try_exit(struct chutes_state *state, struct chutes_token *token,
                                      uint32_t exit_roll)
{
    int64_t target = token->cell + (int64_t)exit_roll * chutes_cells(state)[token->cell].factor;
    if (target > state->last_cell)
        return (struct chutes_landing){.cell = token->cell};
    leave_hold(state, token);
    return land(state, token, target < 0 ? 0 : (uint32_t)target, exit_roll);
}

void chutes_play(void *opaque, game_move move, struct chance *chance, struct buffer *event)
{
    struct chutes_state *state = opaque;
    unsigned seat = state->progress.seat;
    struct chutes_token *token = &state->tokens[seat * state->tokens_each + move];
    struct chutes_outcome outcome = {0};
    if (token->key == 0) {
        outcome.landing = land(state, token, token->cell + state->roll, state->roll);
    } else {
        outcome.exit_roll = chance_roll(chance, CHANCE_EXTRA, seat, state->die);
        outcome.landing = try_exit(state, token, outcome.exit_roll);
    }
    if (event)
        chutes_write_outcome(state, &outcome, event);
}

void chutes_end_round(void *opaque)
{
    struct chutes_state *state = opaque;
    if (state->progress.round >= state->max_rounds)
        state->progress.ending = CHUTES_ROUND_LIMIT;
}

void chutes_withdraw(void *opaque, unsigned seat)
{
    struct chutes_state *state = opaque;
    for (unsigned i = 0; i < state->tokens_each; i++) {
        struct chutes_token *token = &state->tokens[seat * state->tokens_each + i];
        if (token->key != 0)
            leave_hold(state, token);
        token->cell = 0;
    }
}

int64_t chutes_score(const void *opaque, unsigned seat)
{
    const struct chutes_state *state = opaque;
    bool finished = state->progress.ending == CHUTES_FINISH && state->progress.seat == seat;
    return state->treasure[seat] * state->piece_value + (finished ? state->finish_value : 0);
}
