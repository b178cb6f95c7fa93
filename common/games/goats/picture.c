/* Mountain Goats for people: a column for each mountain, and a letter for each seat's goats. */
#include "common/games/goats/internal.h"

enum {
    LABEL_WIDTH = 9,
    TALLEST = 4,
};

static void draw_mark(const struct picture *picture, unsigned seat)
{
    picture_paint(picture, picture_seat_ink(seat), "%c", 'A' + seat);
}

/* The goats on one step, centred in room for every seat's. */
static void draw_goats(const struct goats_state *state, const struct picture *picture,
                       unsigned mountain, unsigned step)
{
    unsigned room = GOATS_MAX_PLAYERS;
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        room -= state->players[seat].steps[mountain] == step;

    char ground = step == 0 ? '_' : ' ';
    buffer_repeat(picture->out, ground, room / 2);
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (state->players[seat].steps[mountain] == step)
            draw_mark(picture, seat);
    }
    buffer_repeat(picture->out, ground, room - room / 2);
}

static void draw_level(const struct goats_state *state, const struct picture *picture,
                       unsigned step)
{
    if (step == 0)
        buffer_printf(picture->out, "%-*s", LABEL_WIDTH, "foot");
    else if (step <= TALLEST)
        buffer_printf(picture->out, "step %-*u", LABEL_WIDTH - 5, step);
    else
        buffer_repeat(picture->out, ' ', LABEL_WIDTH);

    /* The mountains get lower to the right, so the line ends at the first that is too low. */
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        unsigned top = goats_heights[mountain];
        if (step == top + 1) {
            picture_paint(picture, INK_FAINT, "  .-^-.");
            bool ends_line = mountain + 1 == GOATS_MOUNTAINS || goats_heights[mountain + 1] < top;
            buffer_append_text(picture->out, ends_line ? "" : " ");
        } else if (step <= top) {
            picture_paint(picture, INK_FAINT, step == top ? " /" : " |");
            draw_goats(state, picture, mountain, step);
            picture_paint(picture, INK_FAINT, step == top ? "\\" : "|");
        }
    }
    buffer_append_char(picture->out, '\n');
}

static void draw_under_mountains(const uint8_t numbers[static GOATS_MOUNTAINS], struct buffer *out)
{
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++)
        buffer_printf(out, "%5d   ", numbers[mountain]);
}

static void draw_headings(const struct picture *picture)
{
    buffer_printf(picture->out, "%-*s", LABEL_WIDTH, "mountain");
    for (unsigned sum = GOATS_LOWEST_SUM; sum <= GOATS_HIGHEST_SUM; sum++)
        picture_paint(picture, INK_BOLD, "%5u   ", sum);
    buffer_append_text(picture->out, "bonus score\n");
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

static void draw_player(const struct goats_state *state, const struct picture *picture,
                        unsigned seat)
{
    const struct goats_player *player = &state->players[seat];
    unsigned bonus = 0;
    for (unsigned i = 0; i < player->bonus_count; i++)
        bonus += player->bonuses[i];

    draw_mark(picture, seat);
    buffer_printf(picture->out, "%-*s", LABEL_WIDTH - 1, " holds");
    draw_under_mountains(player->tokens, picture->out);
    buffer_printf(picture->out, "%5u", bonus);
    picture_paint(picture, INK_BOLD, "%6u", goats_points(player));
    picture_paint(picture, picture_seat_ink(seat), "  %s", picture->names[seat]);
    buffer_append_text(picture->out, game_has_forfeited(state, seat) ? " (forfeited)\n" : "\n");
}

static void draw_dice(const struct goats_state *state, const struct picture *picture)
{
    draw_mark(picture, state->progress.seat);
    buffer_append_text(picture->out, " rolled");
    unsigned ones = 0;
    for (unsigned die = 0; die < GOATS_DICE; die++) {
        picture_paint(picture, INK_BOLD, " [%d]", state->dice[die]);
        ones += state->dice[die] == 1;
    }
    if (ones > 1)
        buffer_printf(picture->out, " and may turn %u of the ones", ones - 1);
    buffer_append_char(picture->out, '\n');
}

void goats_draw(const void *opaque, const struct picture *picture)
{
    const struct goats_state *state = opaque;
    bool is_last = goats_due_ending(state) != GAME_GOES_ON;
    buffer_printf(picture->out, "Round %u%s\n", state->progress.round, is_last ? ", the last" : "");
    for (unsigned step = TALLEST + 2; step-- > 0;)
        draw_level(state, picture, step);
    draw_headings(picture);
    draw_piles(state, picture->out);
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        draw_player(state, picture, seat);
    if (state->progress.rolled)
        draw_dice(state, picture);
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
