#include "common/base/writer.h"
#include "common/games/chutes/internal.h"

/* CHUTES_BLANK if it names no tile. */
static enum chutes_tile read_tile_name(const json_t *name)
{
    for (unsigned tile = CHUTES_POT_A; json_is_string(name) && tile < CHUTES_TILE_KINDS; tile++) {
        if (strcmp(json_string_value(name), chutes_tile_name(tile)) == 0)
            return tile;
    }
    return CHUTES_BLANK;
}

static bool read_tile(struct chutes_state *state, const json_t *entry, struct error *err)
{
    json_int_t cell = json_integer_value(json_object_get(entry, "cell"));
    if (!chutes_may_have_tile(state, cell) || chutes_cells(state)[cell].tile != CHUTES_BLANK)
        return error_set(err, ERROR_INPUT, "the setup has a tile where none can be");
    enum chutes_tile tile = read_tile_name(json_object_get(entry, "tile"));
    if (tile == CHUTES_BLANK)
        return error_set(err, ERROR_INPUT, "the setup has an unknown tile on cell %lld", cell);

    json_int_t factor = json_integer_value(json_object_get(entry, "factor"));
    json_int_t most = tile == CHUTES_JSTACK ? 1 : CHUTES_MAX_FACTOR;
    if (!chutes_is_pot(tile) && (factor == 0 || factor < -most || factor > most))
        return error_set(err, ERROR_INPUT, "the setup has an impossible factor on cell %lld", cell);
    chutes_lay_tile(state, (uint32_t)cell, tile, (int32_t)factor);
    return true;
}

bool chutes_read_setup(void *opaque, const json_t *setup, struct error *err)
{
    const json_t *tiles = json_object_get(setup, "tiles");
    if (!json_is_array(tiles))
        return error_set(err, ERROR_INPUT, "the setup has no list of tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        if (!read_tile(opaque, json_array_get(tiles, i), err))
            return false;
    }
    return true;
}

void chutes_write_setup(const void *opaque, struct buffer *out)
{
    const struct chutes_state *state = opaque;
    const struct chutes_cell *cells = chutes_cells(state);
    writer_key(out, "tiles");
    writer_begin_array(out);
    for (uint32_t cell = 0; cell <= state->last_cell; cell++) {
        if (cells[cell].tile == CHUTES_BLANK)
            continue;
        writer_begin_object(out);
        writer_integer_field(out, "cell", cell);
        writer_string_field(out, "tile", chutes_tile_name(cells[cell].tile));
        if (!chutes_is_pot(cells[cell].tile))
            writer_integer_field(out, "factor", cells[cell].factor);
        writer_end_object(out);
    }
    writer_end_array(out);
}

static bool refuse_pick(const struct chutes_state *state, game_move move, struct error *err)
{
    const struct chutes_token *token = &chutes_tokens_of(state, state->progress.seat)[move];
    const char *hold = chutes_tile_name(chutes_cells(state)[token->cell].tile);
    if (token->key == 0)
        return error_set(err, ERROR_INPUT,
                         "a token may not pass the last cell, %u, and token %u on cell %u would "
                         "with a roll of %u",
                         state->last_cell, move, token->cell, state->roll);
    if (token->key != state->roll)
        return error_set(err, ERROR_INPUT,
                         "token %u is in the %s on cell %u, and can leave only on a roll of %d, "
                         "its key, not %u",
                         move, hold, token->cell, token->key, state->roll);
    return error_set(err, ERROR_INPUT,
                     "only the head of a %s may leave, and token %u has %d ahead of it on cell %u",
                     hold, move, token->place, token->cell);
}

bool chutes_read_action(const void *opaque, const json_t *action, game_move *move,
                        struct error *err)
{
    const struct chutes_state *state = opaque;
    json_int_t index = json_integer_value(action);
    if (!json_is_integer(action) || index < 0 || index >= state->tokens_each)
        return error_set(err, ERROR_INPUT,
                         "an action must be the index of a token: an integer from 0 to %u",
                         state->tokens_each - 1);
    *move = (game_move)index;
    return chutes_may_pick(state, &chutes_tokens_of(state, state->progress.seat)[index]) ||
           refuse_pick(state, *move, err);
}

void chutes_write_action(game_move move, struct buffer *out)
{
    writer_integer(out, move);
}

void chutes_write_roll(const void *opaque, struct buffer *out)
{
    const struct chutes_state *state = opaque;
    writer_integer_field(out, "roll", state->roll);
}

void chutes_write_outcome(const struct chutes_state *state, const struct chutes_outcome *outcome,
                          struct buffer *event)
{
    chutes_write_roll(state, event);
    writer_integer_field(event, "to", outcome->landing.cell);
    writer_integer_field(event, "treasure", outcome->landing.treasure);
    if (outcome->exit_roll)
        writer_integer_field(event, "exit_roll", outcome->exit_roll);
}

static void write_hold(const struct chutes_state *state, uint32_t cell, struct buffer *out)
{
    uint16_t queue[GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS];
    size_t length = chutes_list_queue(state, cell, queue);
    writer_integer_field(out, "factor", chutes_cells(state)[cell].factor);
    writer_key(out, "queue");
    writer_begin_array(out);
    for (size_t place = 0; place < length; place++)
        writer_integer(out, state->tokens[queue[place]].key);
    writer_end_array(out);
}

static void write_free_option(const struct chutes_state *state, const struct chutes_token *token,
                              struct buffer *out)
{
    struct chutes_landing landing = chutes_preview(state, token->cell + state->roll, state->roll);
    enum chutes_tile tile = chutes_cells(state)[landing.cell].tile;
    writer_integer_field(out, "to", landing.cell);
    writer_string_field(out, "tile", chutes_tile_name(tile));
    writer_integer_field(out, "treasure", landing.treasure);
    if (chutes_is_pot(tile))
        writer_integer_field(out, "pot", chutes_pot_pieces(state, landing.cell));
    if (chutes_is_hold(tile))
        write_hold(state, landing.cell, out);
}

static void write_held_option(const struct chutes_state *state, const struct chutes_token *token,
                              struct buffer *out)
{
    writer_key(out, "to");
    writer_null(out);
    writer_string_field(out, "tile", chutes_tile_name(chutes_cells(state)[token->cell].tile));
    write_hold(state, token->cell, out);
}

static void write_options(const struct chutes_state *state, struct buffer *out)
{
    const struct chutes_token *tokens = chutes_tokens_of(state, state->progress.seat);
    writer_key(out, "options");
    writer_begin_array(out);
    for (game_move move = 0; move < state->tokens_each; move++) {
        if (!chutes_may_pick(state, &tokens[move]))
            continue;
        writer_begin_object(out);
        writer_integer_field(out, "action", move);
        if (tokens[move].key == 0)
            write_free_option(state, &tokens[move], out);
        else
            write_held_option(state, &tokens[move], out);
        writer_end_object(out);
    }
    writer_end_array(out);
}

static unsigned cell_of(const struct chutes_state *state, const struct chutes_token *token)
{
    (void)state;
    return token->cell;
}

static unsigned key_of(const struct chutes_state *state, const struct chutes_token *token)
{
    (void)state;
    return token->key;
}

static void write_each_token(const struct chutes_state *state, const char *key,
                             unsigned (*value_of)(const struct chutes_state *state,
                                                  const struct chutes_token *token),
                             struct buffer *out)
{
    writer_key(out, key);
    writer_begin_array(out);
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        writer_begin_array(out);
        for (unsigned i = 0; i < state->tokens_each; i++)
            writer_integer(out, value_of(state, &chutes_tokens_of(state, seat)[i]));
        writer_end_array(out);
    }
    writer_end_array(out);
}

static void write_winnings(const struct chutes_state *state, struct buffer *out)
{
    writer_key(out, "treasure");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        writer_integer(out, state->treasure[seat]);
    writer_end_array(out);

    writer_key(out, "scores");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        writer_decimal(out, chutes_score(state, seat), GAME_SCORE_DECIMALS);
    writer_end_array(out);
}

void chutes_write_state(const void *opaque, struct buffer *out)
{
    const struct chutes_state *state = opaque;
    writer_integer_field(out, "round", state->progress.round);
    if (state->progress.rolled)
        chutes_write_roll(state, out);
    write_each_token(state, "cells", cell_of, out);
    write_each_token(state, "keys", key_of, out);
    write_each_token(state, "ahead", chutes_ahead, out);
    write_winnings(state, out);
    if (state->progress.rolled)
        write_options(state, out);
}
