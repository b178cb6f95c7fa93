/* Keeps the lobby's matches in a results file, for its leaderboard. */
#pragma once

#include "common/host/entry.h"
#include "referee/daemon/table.h"
#include "referee/store/store_writer.h"

/* Opens it for `serve`, and sets *last_match to the highest number that it holds. It blocks. */
struct store *ledger_open(const char *path, uint64_t *last_match, struct error *err);
/* `house_bots` has NULL for a client's seat. Call it from the table's on_done. */
void ledger_add(struct store_writer *writer, const struct table *table, const struct host *host,
                struct entry *const *house_bots, bool is_rated);
/* The match stays in the file, but leaves the leaderboard. */
void ledger_uncount(struct store_writer *writer, const char *match);
