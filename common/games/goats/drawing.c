/* Mountain Goats for people: a column for each mountain, and a letter for each seat's goats. */
#include "common/games/goats/internal.h"

enum {
    LABEL_WIDTH = 9,
    TALLEST = 4,
};

static void draw_mark(const struct text_style *style, unsigned seat)
{
    style_paint(style, seat_colour(seat), "%c", 'A' + seat);
}

/* The goats on one step, centred in room for every seat's. */
static void draw_goats(const struct goats_state *state, const struct text_style *style,
                       unsigned mountain, unsigned step)
{
    unsigned room = GOATS_MAX_PLAYERS;
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        room -= state->players[seat].steps[mountain] == step;

    char ground = step == 0 ? '_' : ' ';
    buffer_repeat(style->out, ground, room / 2);
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (state->players[seat].steps[mountain] == step)
            draw_mark(style, seat);
    }
    buffer_repeat(style->out, ground, room - room / 2);
}

static void draw_level(const struct goats_state *state, const struct text_style *style,
                       unsigned step)
{
    if (step == 0)
        buffer_printf(style->out, "%-*s", LABEL_WIDTH, "foot");
    else if (step <= TALLEST)
        buffer_printf(style->out, "step %-*u", LABEL_WIDTH - 5, step);
    else
        buffer_repeat(style->out, ' ', LABEL_WIDTH);

    /* The mountains get lower to the right, so the line ends at the first that is too low. */
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        unsigned top = goats_heights[mountain];
        if (step == top + 1) {
            style_paint(style, COLOUR_FAINT, "  .-^-.");
            bool ends_line = mountain + 1 == GOATS_MOUNTAINS || goats_heights[mountain + 1] < top;
            buffer_append_text(style->out, ends_line ? "" : " ");
        } else if (step <= top) {
            style_paint(style, COLOUR_FAINT, step == top ? " /" : " |");
            draw_goats(state, style, mountain, step);
            style_paint(style, COLOUR_FAINT, step == top ? "\\" : "|");
        }
    }
    buffer_append_char(style->out, '\n');
}

static void draw_under_mountains(const uint8_t numbers[static GOATS_MOUNTAINS], struct buffer *out)
{
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        buffer_printf(out, "%5d   ", numbers[mountain]);
}

static void draw_headings(const struct text_style *style)
{
    buffer_printf(style->out, "%-*s", LABEL_WIDTH, "mountain");
    for (unsigned sum = GOATS_LOWEST_SUM; sum <= GOATS_HIGHEST_SUM; sum++)
        style_paint(style, COLOUR_BOLD, "%5u   ", sum);
    buffer_append_text(style->out, "bonus score\n");
}

static void draw_piles(const struct goats_state *state, struct buffer *out)
{
    buffer_printf(out, "%-*s", LABEL_WIDTH, "left");
    draw_under_mountains(state->piles, out);
    if (state->bonuses_left == 0)
        buffer_append_text(out, " none");
    for (unsigned i = GOATS_BONUSES - state->bonuses_left; i < GOATS_BONUSES; i++)
        buffer_printf(out, i + 1 < GOATS_BONUSES ? "%d," : "%d", goats_bonus_values[i]);
    buffer_append_char(out, '\n');
}

static void draw_player(const struct goats_state *state, const struct text_style *style,
                        unsigned seat)
{
    const struct goats_player *player = &state->players[seat];
    unsigned bonus = 0;
    for (unsigned i = 0; i < player->bonus_count; i++)
        bonus += player->bonuses[i];

    draw_mark(style, seat);
    buffer_printf(style->out, "%-*s", LABEL_WIDTH - 1, " holds");
    draw_under_mountains(player->tokens, style->out);
    buffer_printf(style->out, "%5u", bonus);
    style_paint(style, COLOUR_BOLD, "%6u", goats_points(player));
    style_paint(style, seat_colour(seat), "  %s", style->names[seat]);
    buffer_append_text(style->out, game_has_forfeited(state, seat) ? " (forfeited)\n" : "\n");
}

static void draw_dice(const struct goats_state *state, const struct text_style *style)
{
    draw_mark(style, state->progress.seat);
    buffer_append_text(style->out, " rolled");
    unsigned ones = 0;
    for (unsigned die = 0; die < GOATS_DICE; die++) {
        style_paint(style, COLOUR_BOLD, " [%d]", state->dice[die]);
        ones += state->dice[die] == 1;
    }
    if (ones > 1)
        buffer_printf(style->out, " and may turn %u of the ones", ones - 1);
    buffer_append_char(style->out, '\n');
}

void goats_draw(const void *opaque, const struct text_style *style)
{
    const struct goats_state *state = opaque;
    bool is_last = goats_due_ending(state) != GAME_GOES_ON;
    buffer_printf(style->out, "Round %u%s\n", state->progress.round, is_last ? ", the last" : "");
    for (unsigned step = TALLEST + 2; step-- > 0;)
        draw_level(state, style, step);
    draw_headings(style);
    draw_piles(state, style->out);
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        draw_player(state, style, seat);
    if (state->progress.rolled)
        draw_dice(state, style);
}

static void describe_numbers(const json_t *array, const char *separator, struct buffer *out)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        buffer_printf(out, "%s%lld", i ? separator : "",
                      json_integer_value(json_array_get(array, i)));
}

void goats_describe_event(const json_t *event, struct buffer *out)
{
    const json_t *action = json_object_get(event, "action");
    buffer_append_text(out, "rolls ");
    describe_numbers(json_object_get(event, "dice"), " ", out);
    buffer_append_text(out, json_array_size(action) ? " and claims " : " and passes");
    describe_numbers(action, ", ", out);
}
