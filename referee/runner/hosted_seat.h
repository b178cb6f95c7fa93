/* A seat that is filled by a process of ours. */
#pragma once

#include "common/entry/entry.h"
#include "referee/runner/table.h"

/*
 * Starts a process for every entry that is not NULL; `entries` has one for each seat, and they must
 * outlive the table. No bot can read another's entry. If one cannot be started, the match is void.
 */
void hosted_seats_fill(struct table *table, struct host *host, const struct entry *const *entries);
