/* CSV that spreadsheets open as it was meant: RFC 4180, in UTF-8 with a byte-order mark. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

struct csv_writer {
    struct buffer *out;
    bool row_has_cells;
};

/* Starts a file in `out`. */
struct csv_writer csv_begin(struct buffer *out);
/*
 * Any text is safe: an apostrophe goes before what would be read as a formula, and control
 * characters, line ends among them, are spelled out.
 */
void csv_write_text(struct csv_writer *csv, const char *text);
void csv_write_integer(struct csv_writer *csv, int64_t number);
/* Exactly scaled / 10^decimals. */
void csv_write_decimal(struct csv_writer *csv, int64_t scaled, unsigned decimals);
/* Rounded, and without trailing zeros. */
void csv_write_number(struct csv_writer *csv, double number, unsigned decimals);
void csv_end_row(struct csv_writer *csv);
