/*
 * The floors of a Chutes board, side by side. A cell is its tile's symbol and the letter of whoever
 * stands there. Of a large board only a part is drawn: the highest floors that have tokens, and on
 * each the surroundings of its foremost token.
 */
#include "common/games/chutes/internal.h"

enum {
    PAGE_WIDTH = 80,
    MOST_FLOORS = 6,
    MOST_ROWS = 16,
    PANEL_GAP = 2,
};

/* The part of one floor that is drawn. */
struct panel {
    uint32_t floor;
    uint32_t first_cell;
};

struct layout {
    const struct chutes_state *state;
    const struct text_style *style;
    unsigned digits; /* of the largest cell number */
    unsigned columns;
    unsigned rows;
    unsigned panel_width;
    unsigned panel_count;
    struct panel panels[MOST_FLOORS]; /* ascending */
};

struct symbol {
    const char *ascii;
    const char *unicode;
    enum colour colour;
    const char *meaning;
};

enum {
    SYMBOL_JSTACK_DOWN = CHUTES_TILE_KINDS,
    SYMBOL_EMPTY_POT,
    SYMBOL_FINISH,
    SYMBOL_KINDS,
};

static const struct symbol symbols[SYMBOL_KINDS] = {
    [CHUTES_BLANK] = {".", "\u00B7", COLOUR_FAINT, "blank"},
    [CHUTES_POT_A] = {"$", "$", COLOUR_YELLOW, "pot A"},
    [CHUTES_POT_B] = {"%", "%", COLOUR_YELLOW, "pot B"},
    [CHUTES_HOLD] = {"#", "#", COLOUR_MAGENTA, "Hold"},
    [CHUTES_HOLD_Q] = {"=", "=", COLOUR_MAGENTA, "HoldQ"},
    [CHUTES_PRIORITY_HOLD] = {"!", "!", COLOUR_MAGENTA, "PriorityHold"},
    [CHUTES_JSTACK] = {"^", "\u2191", COLOUR_CYAN, "JStack up"},
    [SYMBOL_JSTACK_DOWN] = {"v", "\u2193", COLOUR_CYAN, "JStack down"},
    [SYMBOL_EMPTY_POT] = {"_", "_", COLOUR_FAINT, "empty pot"},
    [SYMBOL_FINISH] = {"@", "@", COLOUR_GREEN, "finish"},
};

char chutes_seat_letter(unsigned seat)
{
    static const char letters[GAME_MAX_PLAYERS + 1] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";
    return letters[seat];
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* The highest cell below `limit` that has a token, or -1. */
static int64_t foremost_below(const struct chutes_state *state, uint32_t limit)
{
    int64_t foremost = -1;
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        if (state->tokens[i].cell < limit && state->tokens[i].cell > foremost)
            foremost = state->tokens[i].cell;
    }
    return foremost;
}

/* Where `shown` of `length` places begin, to have `focus` near their middle. */
static uint32_t window_start(uint32_t focus, uint32_t shown, uint32_t length)
{
    return focus < shown / 2 ? 0 : smaller(focus - shown / 2, length - shown);
}

static struct panel panel_around(const struct layout *layout, uint32_t cell)
{
    const struct chutes_state *state = layout->state;
    uint32_t floor = cell / state->width / state->depth;
    uint32_t x = window_start(cell % state->width, layout->columns, state->width);
    uint32_t y = window_start(cell / state->width % state->depth, layout->rows, state->depth);
    return (struct panel){floor, x + state->width * (y + state->depth * floor)};
}

static void choose_panels(struct layout *layout)
{
    const struct chutes_state *state = layout->state;
    uint32_t floor_cells = state->width * state->depth;
    uint32_t limit = state->last_cell + 1;
    while (limit > 0 && layout->panel_count < MOST_FLOORS) {
        int64_t focus = foremost_below(state, limit);
        if (state->floors <= MOST_FLOORS && focus < limit - floor_cells)
            focus = limit - floor_cells;
        if (focus < 0)
            return;
        memmove(&layout->panels[1], layout->panels, layout->panel_count++ * sizeof(struct panel));
        layout->panels[0] = panel_around(layout, (uint32_t)focus);
        limit = layout->panels[0].floor * floor_cells;
    }
}

static struct layout plan_layout(const struct chutes_state *state, const struct text_style *style)
{
    struct layout layout = {.state = state, .style = style};
    layout.digits = (unsigned)snprintf(NULL, 0, "%u", state->last_cell);
    unsigned label_width = style->coordinates ? 0 : layout.digits + 1;
    unsigned cell_width = style->coordinates ? layout.digits + 3 : 2;
    layout.columns = smaller(state->width, (PAGE_WIDTH - label_width) / cell_width);
    layout.rows = smaller(state->depth, MOST_ROWS);
    layout.panel_width = label_width + layout.columns * cell_width;
    choose_panels(&layout);
    return layout;
}

static void draw_symbol(const struct text_style *style, const struct symbol *symbol)
{
    style_paint(style, symbol->colour, "%s", style->unicode ? symbol->unicode : symbol->ascii);
}

static const struct symbol *symbol_of(const struct chutes_state *state, uint32_t cell)
{
    const struct chutes_cell *shown = &chutes_cells(state)[cell];
    if (cell == state->last_cell)
        return &symbols[SYMBOL_FINISH];
    if (shown->tile == CHUTES_JSTACK && shown->factor < 0)
        return &symbols[SYMBOL_JSTACK_DOWN];
    if (chutes_is_pot(shown->tile) && chutes_pot_pieces(state, cell) == 0)
        return &symbols[SYMBOL_EMPTY_POT];
    return &symbols[shown->tile];
}

static void draw_occupant(const struct layout *layout, uint32_t cell)
{
    const struct chutes_state *state = layout->state;
    uint32_t seats = 0;
    for (size_t i = 0; i < chutes_token_count(state); i++) {
        if (state->tokens[i].cell == cell)
            seats |= UINT32_C(1) << (i / state->tokens_each);
    }
    if (seats == 0) {
        buffer_append_char(layout->style->out, ' ');
    } else if (__builtin_popcount(seats) > 1) {
        style_paint(layout->style, COLOUR_BOLD, "+");
    } else {
        unsigned seat = (unsigned)__builtin_ctz(seats);
        style_paint(layout->style, seat_colour(seat), "%c", chutes_seat_letter(seat));
    }
}

static void draw_row(const struct layout *layout, uint32_t first_cell)
{
    const struct text_style *style = layout->style;
    if (!style->coordinates)
        style_paint(style, COLOUR_FAINT, "%*u ", (int)layout->digits, first_cell);
    for (uint32_t cell = first_cell; cell < first_cell + layout->columns; cell++) {
        if (style->coordinates)
            buffer_printf(style->out, " %*u", (int)layout->digits, cell);
        draw_symbol(style, symbol_of(layout->state, cell));
        draw_occupant(layout, cell);
    }
}

static void end_line(struct buffer *out)
{
    while (out->length > 0 && out->bytes[out->length - 1] == ' ')
        out->length--;
    buffer_append_char(out, '\n');
}

/* The columns from the start of one panel to the next: wide enough for its title too. */
static unsigned panel_pitch(const struct layout *layout)
{
    unsigned title_width = (unsigned)strlen("floor ") + layout->digits;
    return PANEL_GAP + (layout->panel_width > title_width ? layout->panel_width : title_width);
}

static void draw_band(const struct layout *layout, const struct panel *panels, unsigned count)
{
    struct buffer *out = layout->style->out;
    unsigned pitch = panel_pitch(layout);
    for (unsigned i = 0; i < count; i++)
        buffer_printf(out, "floor %-*u", (int)(pitch - strlen("floor ")), panels[i].floor);
    end_line(out);
    for (unsigned row = 0; row < layout->rows; row++) {
        for (unsigned i = 0; i < count; i++) {
            draw_row(layout, panels[i].first_cell + row * layout->state->width);
            buffer_repeat(out, ' ', pitch - layout->panel_width);
        }
        end_line(out);
    }
}

static void draw_legend(const struct text_style *style)
{
    for (unsigned kind = CHUTES_POT_A; kind < SYMBOL_KINDS; kind++) {
        draw_symbol(style, &symbols[kind]);
        buffer_printf(style->out, " %s  ", symbols[kind].meaning);
        if (kind == CHUTES_PRIORITY_HOLD)
            end_line(style->out);
    }
    buffer_append_text(style->out, "+ several players\n");
}

void chutes_draw_floors(const struct chutes_state *state, const struct text_style *style)
{
    struct layout layout = plan_layout(state, style);
    unsigned across = (PAGE_WIDTH + PANEL_GAP) / panel_pitch(&layout);
    for (unsigned first = 0; first < layout.panel_count; first += across)
        draw_band(&layout, &layout.panels[first], smaller(across, layout.panel_count - first));
    draw_legend(style);
    if (layout.panel_count * layout.rows * layout.columns <= state->last_cell)
        buffer_printf(style->out,
                      "The board is %u x %u x %u; this is the part around the leaders.\n",
                      state->width, state->depth, state->floors);
}
