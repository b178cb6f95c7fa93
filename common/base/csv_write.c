#include "common/base/csv_write.h"

#include "common/base/text.h"

struct csv_writer csv_begin(struct buffer *out)
{
    /* Without the mark, Excel reads the file in the computer's own code page. */
    buffer_append_text(out, "\xEF\xBB\xBF");
    return (struct csv_writer){.out = out};
}

static void begin_cell(struct csv_writer *csv)
{
    if (csv->row_has_cells)
        buffer_append_char(csv->out, ',');
    csv->row_has_cells = true;
}

static bool starts_formula(const char *text)
{
    /* East Asian versions of Excel take the full-width signs too. */
    static const char *const signs[] = {"=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (text_starts_with(text, signs[i]))
            return true;
    }
    return false;
}

void csv_write_text(struct csv_writer *csv, const char *text)
{
    AUTO(buffer) printable = {0};
    text_append_printable(&printable, text, strlen(text), TEXT_ONE_LINE);
    const char *cell = buffer_text(&printable);
    const char *quote = strpbrk(cell, ",;\" ") ? "\"" : "";
    begin_cell(csv);
    buffer_append_text(csv->out, quote);
    for (const char *next = cell; *next; next++) {
        /* Where the comma is the decimal sign, Excel starts a cell at every semicolon. */
        if ((next == cell || next[-1] == ';') && starts_formula(next))
            buffer_append_char(csv->out, '\'');
        buffer_repeat(csv->out, *next, *next == '"' ? 2 : 1);
    }
    buffer_append_text(csv->out, quote);
}

void csv_write_integer(struct csv_writer *csv, int64_t number)
{
    begin_cell(csv);
    buffer_append_integer(csv->out, number);
}

void csv_write_decimal(struct csv_writer *csv, int64_t scaled, unsigned decimals)
{
    begin_cell(csv);
    buffer_append_decimal(csv->out, scaled, decimals);
}

void csv_write_number(struct csv_writer *csv, double number, unsigned decimals)
{
    for (unsigned i = 0; i < decimals; i++)
        number *= 10;
    csv_write_decimal(csv, (int64_t)(number < 0 ? number - 0.5 : number + 0.5), decimals);
}

void csv_end_row(struct csv_writer *csv)
{
    buffer_append_text(csv->out, "\r\n");
    csv->row_has_cells = false;
}
