#include "common/games/staff/board.h"

#include "common/base/text.h"

enum {
    LONGEST_SIDE = 100,
    LONGEST_TEXT = 16,
};

static bool has_grid(const json_t *board, const char *kind)
{
    const char *grid = json_string_value(json_object_get(board, "grid"));
    return grid && strcmp(grid, kind) == 0;
}

static const json_t *text_of(const json_t *cell)
{
    return json_is_object(cell) ? json_object_get(cell, "text") : cell;
}

static bool check_cell(const json_t *cell, unsigned players, struct error *err)
{
    const json_t *text = text_of(cell);
    const json_t *seat = json_object_get(cell, "seat");
    bool has_text = text && !json_is_null(text);
    if (has_text && (!json_is_string(text) || json_string_length(text) > LONGEST_TEXT))
        return error_set(err, ERROR_INPUT,
                         "give a text of up to %d bytes, {\"text\": ..., \"seat\": ...}, or null",
                         LONGEST_TEXT);
    json_int_t number = json_integer_value(seat);
    if (seat && !json_is_null(seat) && (!json_is_integer(seat) || number < 0 || number >= players))
        return error_set(err, ERROR_INPUT, "its \"seat\" must be from 0 to %u", players - 1);
    return true;
}

bool board_check(const json_t *board, unsigned players, struct error *err)
{
    const json_t *rows = json_object_get(board, "rows");
    if (!has_grid(board, "square") && !has_grid(board, "hex"))
        return error_set(err, ERROR_INPUT, "a board's \"grid\" must be \"square\" or \"hex\"");
    if (json_array_size(rows) == 0 || json_array_size(rows) > LONGEST_SIDE)
        return error_set(err, ERROR_INPUT, "a board's \"rows\" must be a list of 1 to %d rows",
                         LONGEST_SIDE);
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        if (!json_is_array(row) || json_array_size(row) > LONGEST_SIDE)
            return error_set(err, ERROR_INPUT,
                             "the board's row %zu must be a list of up to %d cells", r,
                             LONGEST_SIDE);
        for (size_t c = 0; c < json_array_size(row); c++) {
            if (!check_cell(json_array_get(row, c), players, err))
                return error_prefix(err, "the board's cell in row %zu, column %zu", r, c);
        }
    }
    return true;
}

/* A stone with no text shows its seat, so that it can be read without colour. */
static const char *spell_cell(const json_t *cell, struct buffer *label)
{
    const json_t *text = text_of(cell);
    const json_t *seat = json_object_get(cell, "seat");
    label->length = 0;
    if (json_string_length(text) > 0)
        text_append_printable(label, json_string_value(text), json_string_length(text),
                              TEXT_ONE_LINE);
    else if (json_is_integer(seat))
        buffer_append_integer(label, json_integer_value(seat));
    else if (!json_is_null(cell))
        buffer_append_char(label, '.');
    return buffer_text(label);
}

struct extent {
    size_t columns;
    size_t cell_width; /* with the gap before it; even, so that a row can be shifted by half */
};

static struct extent measure(const json_t *rows, struct buffer *label)
{
    size_t columns = 0;
    size_t widest = 1;
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        columns = json_array_size(row) > columns ? json_array_size(row) : columns;
        for (size_t c = 0; c < json_array_size(row); c++) {
            size_t width = text_count_characters(spell_cell(json_array_get(row, c), label));
            widest = width > widest ? width : widest;
        }
    }
    if (columns > 10 && widest < 2)
        widest = 2;
    return (struct extent){columns, (widest + 2) / 2 * 2};
}

void board_draw(const json_t *board, const struct text_style *style)
{
    const json_t *rows = json_object_get(board, "rows");
    struct buffer label = {0};
    struct extent extent = measure(rows, &label);
    buffer_append_text(style->out, "   ");
    for (size_t c = 0; c < extent.columns; c++)
        style_paint(style, COLOUR_FAINT, "%*zu", (int)extent.cell_width, c);
    buffer_append_char(style->out, '\n');
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        buffer_repeat(style->out, ' ', has_grid(board, "hex") ? r * extent.cell_width / 2 : 0);
        style_paint(style, COLOUR_FAINT, "%2zu ", r);
        for (size_t c = 0; c < json_array_size(row); c++) {
            const json_t *seat = json_object_get(json_array_get(row, c), "seat");
            const char *text = spell_cell(json_array_get(row, c), &label);
            buffer_repeat(style->out, ' ', extent.cell_width - text_count_characters(text));
            if (json_is_integer(seat))
                style_paint(style, seat_colour((unsigned)json_integer_value(seat)), "%s", text);
            else
                buffer_append_text(style->out, text);
        }
        buffer_append_char(style->out, '\n');
    }
    buffer_free(&label);
}
