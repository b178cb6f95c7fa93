#include "common/base/text_table.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    GAP = 2,
};

struct text_cell {
    char *text;
    size_t column;
    enum text_alignment alignment;
    bool is_painted;
    enum colour colour;
};

void text_table_add(struct text_table *table, enum text_alignment alignment, const char *format,
                    ...)
{
    AUTO_FREE char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    struct buffer printable = {0};
    text_append_printable(&printable, text, strlen(text), TEXT_ONE_LINE);
    table->cells = alloc_resize(table->cells, table->count + 1, sizeof *table->cells);
    table->cells[table->count++] = (struct text_cell){
        .text = buffer_take(&printable), .column = table->next_column++, .alignment = alignment};
}

void text_table_paint(struct text_table *table, enum colour colour)
{
    table->cells[table->count - 1].is_painted = true;
    table->cells[table->count - 1].colour = colour;
}

void text_table_end_row(struct text_table *table)
{
    table->next_column = 0;
}

static void write_cell(const struct text_cell *cell, size_t width, const struct text_style *style)
{
    size_t padding = cell->alignment == TEXT_SPANNING ? 0 : width - text_width(cell->text);
    size_t before = cell->alignment == TEXT_RIGHT ? padding : 0;
    buffer_repeat(style->out, ' ', before);
    if (cell->is_painted)
        style_paint(style, cell->colour, "%s", cell->text);
    else
        buffer_append_text(style->out, cell->text);
    buffer_repeat(style->out, ' ', padding - before + GAP);
}

void text_table_write(struct text_table *table, const struct text_style *style)
{
    struct buffer *out = style->out;
    AUTO_FREE size_t *widths = alloc_zeroed(table->count, sizeof *widths);
    for (size_t i = 0; i < table->count; i++) {
        const struct text_cell *cell = &table->cells[i];
        size_t width = text_width(cell->text);
        if (cell->alignment != TEXT_SPANNING && width > widths[cell->column])
            widths[cell->column] = width;
    }
    for (size_t i = 0; i < table->count; i++) {
        write_cell(&table->cells[i], widths[table->cells[i].column], style);
        free(table->cells[i].text);
        if (i + 1 < table->count && table->cells[i + 1].column > 0)
            continue;
        while (out->length > 0 && out->bytes[out->length - 1] == ' ')
            out->length--;
        buffer_append_char(out, '\n');
    }
    free(table->cells);
}
