/* Finding the wanted columns in a header, as people type it. */
#pragma once

#include "common/base/csv_read.h"

enum {
    CSV_ABSENT = -1,
};

/* The place of the title that is one of `names` (as in a csv_column), or CSV_ABSENT. */
int csv_header_find(const struct string_list *header, const char *names);
/* Sets each column's place in the header, or CSV_ABSENT. */
void csv_header_place(const struct string_list *header, const struct csv_column *columns,
                      int places[static CSV_MAX_COLUMNS]);
/* Warns of each title that looks meant for a column and is not read, or fails if that is vital. */
bool csv_header_check_unread(const struct string_list *header, const struct csv_column *columns,
                             struct error *err);
