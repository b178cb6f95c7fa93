#include "common/base/csv_read.h"

#include "common/base/csv_header.h"
#include "common/base/files.h"
#include "common/base/text.h"

#include <stdlib.h>

#define NO_BREAK_SPACE "\u00a0"

enum {
    HEADER_WITHIN_LINES = 30,
};

struct cursor {
    const char *at;
    unsigned line;
    char separator;
};

static size_t blank_length(const char *text, char separator)
{
    if (text_starts_with(text, NO_BREAK_SPACE))
        return strlen(NO_BREAK_SPACE);
    return (*text == ' ' || *text == '\t') && *text != separator;
}

static char *trimmed(const char *text)
{
    for (size_t blank; (blank = blank_length(text, '\0'));)
        text += blank;
    size_t length = 0;
    for (size_t at = 0; text[at];) {
        size_t blank = blank_length(text + at, '\0');
        at += blank ? blank : 1;
        length = blank ? length : at;
    }
    return alloc_text_part(text, length);
}

/* False if the closing quote never comes. */
static bool read_quoted(struct cursor *cursor, struct buffer *cell)
{
    for (cursor->at++; *cursor->at; cursor->at++) {
        if (*cursor->at == '"' && *++cursor->at != '"')
            return true;
        cursor->line += *cursor->at == '\n';
        buffer_append_char(cell, *cursor->at);
    }
    return false;
}

/* Stops at the separator or the end of the row. */
static bool read_cell(struct cursor *cursor, struct buffer *cell)
{
    cell->length = 0;
    for (size_t blank; (blank = blank_length(cursor->at, cursor->separator));)
        cursor->at += blank;
    bool is_whole = *cursor->at != '"' || read_quoted(cursor, cell);
    while (*cursor->at && *cursor->at != '\n' && *cursor->at != cursor->separator)
        buffer_append_char(cell, *cursor->at++);
    return is_whole;
}

static bool read_row(struct cursor *cursor, struct string_list *cells)
{
    struct buffer cell = {0};
    bool is_whole = true;
    for (bool has_more = true; has_more && is_whole;) {
        is_whole = read_cell(cursor, &cell);
        string_list_adopt(cells, trimmed(buffer_text(&cell)));
        has_more = *cursor->at == cursor->separator;
        cursor->at += *cursor->at != '\0';
    }
    cursor->line++;
    buffer_free(&cell);
    return is_whole;
}

struct csv_span csv_find_cell(const char *text, const struct csv_table *table,
                              const struct csv_row *row, size_t place)
{
    struct cursor cursor = {text + row->offset, row->line, table->separator};
    struct buffer cell = {0};
    size_t start = row->offset;
    read_cell(&cursor, &cell);
    for (; place > 0 && *cursor.at == cursor.separator; place--) {
        start = (size_t)(++cursor.at - text);
        read_cell(&cursor, &cell);
    }
    buffer_free(&cell);
    size_t end = (size_t)(cursor.at - text);
    return (struct csv_span){place > 0 ? end : start, end, place};
}

struct layout {
    int places[CSV_MAX_COLUMNS];
    unsigned columns_found;
    struct cursor header;
};

static bool try_header(struct cursor cursor, const struct csv_column *columns,
                       struct layout *layout)
{
    struct string_list header = {0};
    *layout = (struct layout){.header = cursor};
    bool fits = read_row(&cursor, &header);
    csv_header_place(&header, columns, layout->places);
    for (size_t i = 0; columns[i].names; i++) {
        layout->columns_found += layout->places[i] != CSV_ABSENT;
        fits = fits && (layout->places[i] != CSV_ABSENT || columns[i].need != CSV_REQUIRED);
    }
    string_list_free(&header);
    return fits && layout->columns_found > 0;
}

/* The row that names the most columns, because a title above it may be "Submission:". */
static bool find_header(const char *text, const struct csv_column *columns, struct layout *best)
{
    *best = (struct layout){0};
    for (unsigned line = 1; line <= HEADER_WITHIN_LINES && *text; line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            struct layout layout;
            if (try_header((struct cursor){text, line, *separator}, columns, &layout) &&
                layout.columns_found > best->columns_found)
                *best = layout;
        }
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return best->columns_found > 0;
}

static bool refuse_header(const struct csv_column *columns, struct error *err)
{
    struct buffer wanted = {0};
    bool needs_any = false;
    for (size_t i = 0; columns[i].names; i++)
        needs_any |= columns[i].need == CSV_REQUIRED;
    for (size_t i = 0; columns[i].names; i++)
        buffer_printf(&wanted, "%s%.*s%s", i ? ", " : "", (int)strcspn(columns[i].names, "|"),
                      columns[i].names,
                      needs_any && columns[i].need != CSV_REQUIRED ? " (optional)" : "");
    error_set(err, ERROR_INPUT, "no row names the columns; begin with a row of%s: %s",
              needs_any ? "" : " some of", buffer_text(&wanted));
    buffer_free(&wanted);
    return false;
}

static bool add_row(const struct string_list *cells, unsigned line, size_t offset,
                    const struct csv_column *columns, const struct layout *layout,
                    struct csv_table *table, struct error *err)
{
    size_t filled = cells->count;
    while (filled > 0 && !*cells->items[filled - 1])
        filled--;
    if (filled > table->header.count)
        return error_set(err, ERROR_INPUT,
                         "line %u has more cells than the header; put quotes around a cell that "
                         "holds the separator",
                         line);
    if (filled == 0)
        return true;
    if (table->count == CSV_MAX_ROWS)
        return error_set(err, ERROR_INPUT, "line %u is past the limit of %d rows", line,
                         CSV_MAX_ROWS);
    if ((table->count & (table->count - 1)) == 0)
        table->rows = alloc_resize(table->rows, 2 * table->count + 1, sizeof *table->rows);
    struct csv_row *row = &table->rows[table->count++];
    *row = (struct csv_row){.line = line, .offset = offset};
    for (size_t i = 0; i < table->header.count; i++)
        string_list_add(&row->all, i < filled ? cells->items[i] : "");
    for (size_t i = 0; columns[i].names; i++) {
        int place = layout->places[i];
        row->cells[i] =
            alloc_text(place != CSV_ABSENT && (size_t)place < filled ? cells->items[place] : "");
    }
    return true;
}

bool csv_split(const char *text, const struct csv_column *columns, struct csv_table *table,
               struct error *err)
{
    struct layout layout;
    *table = (struct csv_table){0};
    if (!find_header(text, columns, &layout))
        return refuse_header(columns, err);
    struct cursor cursor = layout.header;
    bool parsed = read_row(&cursor, &table->header);
    if (table->header.count > CSV_MAX_WIDTH)
        return error_set(err, ERROR_INPUT, "the header is past the limit of %d columns",
                         CSV_MAX_WIDTH);
    table->separator = cursor.separator;
    while (parsed && *cursor.at) {
        unsigned line = cursor.line;
        size_t offset = (size_t)(cursor.at - text);
        struct string_list cells = {0};
        parsed =
            read_row(&cursor, &cells)
                ? add_row(&cells, line, offset, columns, &layout, table, err)
                : error_set(err, ERROR_INPUT, "line %u opens a quote that is never closed", line);
        string_list_free(&cells);
    }
    return parsed;
}

bool csv_parse(const char *text, const struct csv_column *columns, struct csv_table *table,
               struct error *err)
{
    return csv_split(text, columns, table, err) &&
           csv_header_check_unread(&table->header, columns, err);
}

bool csv_read_file(const char *path, const struct csv_column *columns, struct csv_table *table,
                   struct error *err)
{
    *table = (struct csv_table){0};
    char *text = file_read_text(path, CSV_MAX_BYTES, err);
    bool parsed = text && (csv_parse(text, columns, table, err) || error_prefix(err, "%s", path));
    free(text);
    return parsed;
}

const char *csv_without_guard(const char *cell)
{
    return cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]));
}

void csv_table_free(struct csv_table *table)
{
    for (size_t row = 0; row < table->count; row++) {
        for (size_t i = 0; i < CSV_MAX_COLUMNS; i++)
            free(table->rows[row].cells[i]);
        string_list_free(&table->rows[row].all);
    }
    string_list_free(&table->header);
    free(table->rows);
    *table = (struct csv_table){0};
}
