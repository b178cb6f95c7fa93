/* Chutes and Ladders for people: under the floors come the seats, the queues and the open turn. */
#include "common/games/chutes/internal.h"

enum {
    MOST_TOKENS_LISTED = 48, /* beyond this, only the seat to move has its own listed */
    TOKENS_PER_LINE = 4,
    MOST_QUEUES = 8,
    MOST_IN_QUEUE = 3,
};

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* B2 is token 2 of seat 1. */
static void draw_token_name(const struct text_style *style, unsigned seat, unsigned index)
{
    style_paint(style, seat_colour(seat), "%c%u", chutes_seat_letter(seat), index);
}

static void draw_tokens(const struct chutes_state *state, const struct text_style *style,
                        unsigned seat)
{
    for (unsigned i = 0; i < state->tokens_each; i++) {
        const struct chutes_token *token = &chutes_tokens_of(state, seat)[i];
        buffer_append_text(style->out, i % TOKENS_PER_LINE ? ", " : "\n    ");
        draw_token_name(style, seat, i);
        buffer_printf(style->out, " %s %u", token->key ? "held on" : "on", token->cell);
    }
}

static void summarise_tokens(const struct chutes_state *state, unsigned seat, struct buffer *out)
{
    uint32_t foremost = 0;
    unsigned held = 0;
    for (unsigned i = 0; i < state->tokens_each; i++) {
        const struct chutes_token *token = &chutes_tokens_of(state, seat)[i];
        foremost = token->cell > foremost ? token->cell : foremost;
        held += token->key != 0;
    }
    buffer_printf(out, "; foremost token on %u, %u held", foremost, held);
}

static void draw_seat(const struct chutes_state *state, const struct text_style *style,
                      unsigned seat)
{
    struct buffer *out = style->out;
    int64_t score = chutes_score(state, seat);
    style_paint(style, seat_colour(seat), "%c %s", chutes_seat_letter(seat), style->names[seat]);
    buffer_append_text(out, ": ");
    buffer_append_decimal(out, score, GAME_SCORE_DECIMALS);
    buffer_printf(out, " point%s, %lld piece%s", score == GAME_SCORE_UNIT ? "" : "s",
                  (long long)state->treasure[seat], plural(state->treasure[seat]));

    bool is_choosing = state->progress.rolled && seat == state->progress.seat;
    if (game_has_forfeited(state, seat))
        buffer_append_text(out, " (forfeited)");
    else if (is_choosing || chutes_token_count(state) <= MOST_TOKENS_LISTED)
        draw_tokens(state, style, seat);
    else
        summarise_tokens(state, seat, out);
    buffer_append_char(out, '\n');
}

static void draw_hold_name(const struct chutes_state *state, uint32_t cell, struct buffer *out)
{
    const struct chutes_cell *hold = &chutes_cells(state)[cell];
    buffer_printf(out, "%s on %u (factor %d)", chutes_tile_name(hold->tile), cell, hold->factor);
}

static void draw_queue(const struct chutes_state *state, const struct text_style *style,
                       uint32_t cell)
{
    uint16_t queue[GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS];
    size_t length = chutes_list_queue(state, cell, queue);
    draw_hold_name(state, cell, style->out);
    for (size_t place = 0; place < length && place < MOST_IN_QUEUE; place++) {
        unsigned index = queue[place];
        buffer_append_text(style->out, place ? ", " : ": ");
        draw_token_name(style, index / state->tokens_each, index % state->tokens_each);
        buffer_printf(style->out, " key %d", state->tokens[index].key);
    }
    if (length > MOST_IN_QUEUE)
        buffer_printf(style->out, " and %zu more", length - MOST_IN_QUEUE);
    buffer_append_char(style->out, '\n');
}

static void draw_queues(const struct chutes_state *state, const struct text_style *style)
{
    unsigned count = 0;
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        const struct chutes_token *token = &state->tokens[i];
        bool is_head = token->key != 0 && token->place == 0;
        if (is_head && ++count <= MOST_QUEUES)
            draw_queue(state, style, token->cell);
    }
    if (count > MOST_QUEUES)
        buffer_printf(style->out, "Tokens wait in %u more hold%s.\n", count - MOST_QUEUES,
                      plural(count - MOST_QUEUES));
}

static void draw_option(const struct chutes_state *state, const struct chutes_token *token,
                        struct buffer *out)
{
    if (token->key != 0) {
        buffer_append_text(out, "out of the ");
        draw_hold_name(state, token->cell, out);
        return;
    }
    struct chutes_landing landing = chutes_preview(state, token->cell + state->roll, state->roll);
    if (chutes_is_hold(chutes_cells(state)[landing.cell].tile)) {
        buffer_append_text(out, "into the ");
        draw_hold_name(state, landing.cell, out);
        return;
    }
    buffer_printf(out, "to %u", landing.cell);
    if (landing.cell == state->last_cell)
        buffer_append_text(out, ", the finish");
    if (landing.treasure > 0)
        buffer_printf(out, ", for %u piece%s", landing.treasure, plural(landing.treasure));
}

static void draw_open_turn(const struct chutes_state *state, const struct text_style *style)
{
    unsigned seat = state->progress.seat;
    game_move moves[GAME_MAX_MOVES];
    size_t count = chutes_legal_moves(state, moves);
    style_paint(style, seat_colour(seat), "%c", chutes_seat_letter(seat));
    buffer_append_text(style->out, " rolled ");
    style_paint(style, COLOUR_BOLD, "[%u]", state->roll);
    buffer_append_text(style->out, count ? " and may move\n" : " and cannot move\n");
    for (size_t i = 0; i < count; i++) {
        buffer_printf(style->out, "    token %u ", moves[i]);
        draw_option(state, &chutes_tokens_of(state, seat)[moves[i]], style->out);
        buffer_append_char(style->out, '\n');
    }
}

void chutes_draw_players(const struct chutes_state *state, const struct text_style *style)
{
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        draw_seat(state, style, seat);
    draw_queues(state, style);
}

void chutes_draw(const void *opaque, const struct text_style *style)
{
    const struct chutes_state *state = opaque;
    buffer_printf(style->out, "Round %u\n", state->progress.round);
    chutes_draw_floors(state, style);
    chutes_draw_players(state, style);
    if (state->progress.rolled)
        draw_open_turn(state, style);
}

static json_int_t integer_field(const json_t *event, const char *key)
{
    return json_integer_value(json_object_get(event, key));
}

void chutes_describe_event(const json_t *event, struct buffer *out)
{
    json_int_t token = integer_field(event, "action");
    json_int_t exit_roll = integer_field(event, "exit_roll");
    json_int_t to = integer_field(event, "to");
    json_int_t treasure = integer_field(event, "treasure");

    buffer_printf(out, "rolls %lld", integer_field(event, "roll"));
    if (json_is_null(json_object_get(event, "action")))
        buffer_append_text(out, " and cannot move");
    else if (exit_roll)
        buffer_printf(out, ", then %lld to leave a hold, and token %lld ends on %lld", exit_roll,
                      token, to);
    else
        buffer_printf(out, " and moves token %lld to %lld", token, to);
    if (treasure)
        buffer_printf(out, ", taking %lld piece%s", treasure, plural(treasure));
}
