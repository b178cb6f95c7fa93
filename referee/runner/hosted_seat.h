/* A seat that is filled by a process of ours. */
#pragma once

#include "referee/runner/table.h"

/* For table_start. The bot cannot read the plan's other entries. NULL if it cannot be started. */
struct seat *hosted_seat_start(struct table *table, const struct table_plan *plan, unsigned index,
                               struct error *err);
