/* Cachex for people. Row 0 is at the top, and each row lies half a hex right of the one above. */
#include "common/games/cachex/internal.h"

enum {
    MARGIN = 2,
    LARGE_HALF_HEX = 3, /* columns */
};

struct scene {
    const struct text_style *style;
    const struct cachex_board *board;
    unsigned last_hex;
    bool winning[CACHEX_GRID];
};

static const char *stone_symbol(const struct text_style *style, unsigned seat, bool winning)
{
    static const char *const ascii[2][2] = {{"r", "R"}, {"b", "B"}};
    static const char *const unicode[2][2] = {{"\u25CF", "\u25C6"}, {"\u25CB", "\u25C7"}};
    return style->unicode ? unicode[seat][winning] : ascii[seat][winning];
}

static void draw_content(const struct scene *scene, unsigned hex, const char *if_empty)
{
    unsigned content = scene->board->hexes[hex];
    if (content == CACHEX_EMPTY)
        buffer_append_text(scene->style->out, if_empty);
    else
        style_paint(scene->style, seat_colour(content), "%s",
                    stone_symbol(scene->style, content, scene->winning[hex]));
}

/* The column before `hex`, where a bracket marks the last move. */
static void draw_gap(const struct scene *scene, unsigned hex)
{
    if (hex == scene->last_hex)
        style_paint(scene->style, COLOUR_BOLD, "(");
    else if (hex - 1 == scene->last_hex)
        style_paint(scene->style, COLOUR_BOLD, ")");
    else
        buffer_append_char(scene->style->out, ' ');
}

/* A hex is two columns wide, so q is written downwards: the tens, then the units. */
static void draw_small_labels(const struct scene *scene)
{
    struct buffer *out = scene->style->out;
    unsigned size = scene->board->size;
    if (size > 10) {
        buffer_repeat(out, ' ', MARGIN + 2 + 2 * 10);
        for (unsigned q = 10; q < size; q++)
            buffer_append_text(out, " 1");
        buffer_append_char(out, '\n');
    }
    buffer_repeat(out, ' ', MARGIN + 2);
    for (unsigned q = 0; q < size; q++)
        buffer_printf(out, " %u", q % 10);
    buffer_append_char(out, '\n');
}

static void draw_small_red_side(const struct scene *scene, unsigned indent)
{
    static const char side[] = "===============================";
    buffer_repeat(scene->style->out, ' ', indent);
    style_paint(scene->style, COLOUR_RED, "%.*s", 2 * scene->board->size + 1, side);
    buffer_append_char(scene->style->out, '\n');
}

static void draw_small_row(const struct scene *scene, unsigned r)
{
    const struct text_style *style = scene->style;
    buffer_printf(style->out, "%*u ", (int)(MARGIN + 1 + r), r);
    style_paint(style, COLOUR_BLUE, "\\");
    for (unsigned q = 0; q < scene->board->size; q++) {
        draw_gap(scene, cachex_hex(r, q));
        draw_content(scene, cachex_hex(r, q), style->unicode ? "\u00B7" : ".");
    }
    draw_gap(scene, cachex_hex(r, scene->board->size));
    style_paint(style, COLOUR_BLUE, "\\");
    buffer_append_char(style->out, '\n');
}

static void draw_small(const struct scene *scene)
{
    draw_small_labels(scene);
    draw_small_red_side(scene, MARGIN + 2);
    for (unsigned r = 0; r < scene->board->size; r++)
        draw_small_row(scene, r);
    draw_small_red_side(scene, MARGIN + 3 + scene->board->size);
}

/* The zigzag above row r, or below the last row if r is the size. */
static void draw_large_zigzag(const struct scene *scene, unsigned r)
{
    unsigned size = scene->board->size;
    AUTO(buffer) line = {0};
    for (unsigned q = 0; q < size; q++) {
        if (r == 0)
            buffer_append_text(&line, q == 0 ? " .-'-." : "_.-'-.");
        else
            buffer_append_text(&line, "'-._.-");
    }
    if (r > 0)
        buffer_append_text(&line, r < size ? "'-." : "'");

    buffer_repeat(scene->style->out, ' ', MARGIN + (r ? r - 1 : 0) * LARGE_HALF_HEX);
    enum colour colour = r == 0 || r == size ? COLOUR_RED : COLOUR_FAINT;
    style_paint(scene->style, colour, "%s", buffer_text(&line));
    buffer_append_char(scene->style->out, '\n');
}

static void draw_large_stone(const struct scene *scene, unsigned hex)
{
    bool is_last = hex == scene->last_hex;
    buffer_append_text(scene->style->out, is_last ? " (" : "  ");
    draw_content(scene, hex, " ");
    buffer_append_text(scene->style->out, is_last ? ") " : "  ");
}

static void draw_large_label(const struct scene *scene, unsigned hex)
{
    buffer_printf(scene->style->out, "%2u,%-2u", cachex_r(hex), cachex_q(hex));
}

static void draw_large_line(const struct scene *scene, unsigned r,
                            void (*draw_inside)(const struct scene *scene, unsigned hex))
{
    buffer_repeat(scene->style->out, ' ', MARGIN + r * LARGE_HALF_HEX);
    for (unsigned q = 0; q < scene->board->size; q++) {
        style_paint(scene->style, q == 0 ? COLOUR_BLUE : COLOUR_FAINT, "|");
        draw_inside(scene, cachex_hex(r, q));
    }
    style_paint(scene->style, COLOUR_BLUE, "|");
    buffer_append_char(scene->style->out, '\n');
}

static void draw_large(const struct scene *scene)
{
    for (unsigned r = 0; r < scene->board->size; r++) {
        draw_large_zigzag(scene, r);
        draw_large_line(scene, r, draw_large_stone);
        draw_large_line(scene, r, draw_large_label);
    }
    draw_large_zigzag(scene, scene->board->size);
}

static void draw_legend(const struct scene *scene, unsigned seat)
{
    static const char *const goals[] = {"Red, top to bottom", "Blue, left to right"};
    const struct text_style *style = scene->style;
    enum colour colour = seat_colour(seat);
    buffer_repeat(style->out, ' ', MARGIN);
    style_paint(style, colour, "%s %s", stone_symbol(style, seat, false), style->names[seat]);
    buffer_printf(style->out, " (%s)", goals[seat]);
    if (scene->winning[scene->last_hex] && scene->board->hexes[scene->last_hex] == seat) {
        buffer_append_text(style->out, " is connected by ");
        style_paint(style, colour, "%s", stone_symbol(style, seat, true));
    }
    buffer_append_char(style->out, '\n');
}

void cachex_draw(const void *opaque, const struct text_style *style)
{
    const struct cachex_state *state = opaque;
    struct scene scene = {.style = style, .board = &state->board, .last_hex = state->last_hex};
    if (state->progress.ending == CACHEX_CONNECTION)
        cachex_board_trace_chain(&state->board, state->last_hex, scene.winning);

    if (style->coordinates)
        draw_large(&scene);
    else
        draw_small(&scene);
    draw_legend(&scene, CACHEX_RED);
    draw_legend(&scene, CACHEX_BLUE);
}

static void describe_hex(const json_t *array, size_t first, struct buffer *out)
{
    buffer_printf(out, "(%lld, %lld)", json_integer_value(json_array_get(array, first)),
                  json_integer_value(json_array_get(array, first + 1)));
}

void cachex_describe_event(const json_t *event, struct buffer *out)
{
    const json_t *action = json_object_get(event, "action");
    if (json_array_size(action) == 1) {
        buffer_append_text(out, "steals Red's first stone");
        return;
    }
    buffer_append_text(out, "places at ");
    describe_hex(action, 1, out);

    const json_t *captured = json_object_get(event, "captured");
    for (size_t i = 0; i < json_array_size(captured); i++) {
        buffer_append_text(out, i == 0 ? " and captures " : ", ");
        describe_hex(json_array_get(captured, i), 0, out);
    }
}
