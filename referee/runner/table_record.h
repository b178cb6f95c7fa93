/* The record of a table's match, with what was measured around it. */
#pragma once

#include "common/sandbox/host.h"
#include "referee/runner/table.h"

/* Appends one line. Call it from on_done. */
void table_write_record(const struct table *table, const struct host *host, struct buffer *out);
