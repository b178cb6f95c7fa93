/* Text in columns, for a terminal. A zeroed table is empty and ready. */
#pragma once

#include "common/base/text_style.h"

enum text_alignment {
    TEXT_LEFT,
    TEXT_RIGHT,
    TEXT_SPANNING, /* a heading, which widens no column */
};

struct text_table {
    struct text_cell *cells;
    size_t count;
    size_t next_column;
};

/* Adds a cell to the row. Its control characters are spelled out. */
void text_table_add(struct text_table *table, enum text_alignment alignment, const char *format,
                    ...) PRINTF_LIKE(3);
/* Colours the cell that was added last. */
void text_table_paint(struct text_table *table, enum colour colour);
void text_table_end_row(struct text_table *table);
/* Appends the table, and frees it. */
void text_table_write(struct text_table *table, const struct text_style *style);
