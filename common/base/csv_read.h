/* Tables as spreadsheets save them. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

enum {
    CSV_MAX_BYTES = 4 << 20,
    CSV_MAX_ROWS = 10000, /* its readers compare every row with every other */
    CSV_MAX_WIDTH = 1024,
    CSV_MAX_COLUMNS = 16, /* that are wanted */
};

enum csv_need {
    CSV_OPTIONAL, /* a title that looks meant for it, and is not read, gets a warning */
    CSV_REQUIRED,
    CSV_VITAL, /* optional, but such a title is refused */
};

struct csv_column {
    /* With "|" between, the preferred first. A word after "~" only makes a title look like it. */
    const char *names;
    enum csv_need need;
};

struct csv_row {
    unsigned line;
    size_t offset;                /* of its start in the text */
    char *cells[CSV_MAX_COLUMNS]; /* in the order of the wanted columns; empty where absent */
    struct string_list all;       /* in the file's order, one for each cell of the header */
};

struct csv_table {
    struct string_list header;
    struct csv_row *rows;
    size_t count;
    char separator;
};

/* A cell's place in the text, with its quotes. */
struct csv_span {
    size_t start;
    size_t end;
    size_t missing_separators; /* if the row ends before it */
};

/*
 * Reads the wanted columns (which end with a NULL name) from text that encoding_decode gave. The
 * header is the row near the top that names the most of them, whatever its letter case, spaces,
 * punctuation and remarks in brackets; its separator may be a comma, a semicolon, a tab or a bar.
 * Cells are trimmed, and empty rows dropped. Free it either way.
 */
bool csv_parse(const char *text, const struct csv_column *columns, struct csv_table *table,
               struct error *err);
/* The same, but a title that looks meant for a column is left to the caller: see csv_header.h. */
bool csv_split(const char *text, const struct csv_column *columns, struct csv_table *table,
               struct error *err);
/* As csv_parse from a file, whose name an error then gives. */
bool csv_read_file(const char *path, const struct csv_column *columns, struct csv_table *table,
                   struct error *err);
struct csv_span csv_find_cell(const char *text, const struct csv_table *table,
                              const struct csv_row *row, size_t place);
/* A cell without the apostrophe that csv_write_text puts before what looks like a formula. */
const char *csv_without_guard(const char *cell);
void csv_table_free(struct csv_table *table);
