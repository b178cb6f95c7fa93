/* Keeps the lobby's matches in a results file, for its leaderboard. */
#pragma once

#include "common/entry/entry.h"
#include "referee/runner/table.h"
#include "referee/server/roster.h"
#include "referee/store/store_writer.h"

/* Its owner may read it all, but changes nothing. */
struct ledger {
    struct store *store;
    struct store_writer *writer;
    struct store *reader;            /* the loop's own connection */
    struct string_list roster_names; /* of every roster that the file has been served with */
};

/* It blocks. Close the ledger whatever it returns. */
bool ledger_open(struct ledger *ledger, const char *path, const struct roster *roster,
                 struct error *err);
/*
 * False if something could not be stored. It is then saved in another file, which the error names,
 * unless the results were temporary anyway.
 */
bool ledger_close(struct ledger *ledger, bool is_temporary, struct error *err);

/* `house_bots` has NULL for a client's seat. Call it from the table's on_done. */
void ledger_add(struct ledger *ledger, const struct table *table, const struct host *host,
                struct entry *const *house_bots, bool is_rated);
/* The match stays in the file, but leaves the leaderboard. */
void ledger_uncount(struct ledger *ledger, const char *match);
/* Asks the file, and waits only briefly for it. An unknown id sets *is_stored to false. */
bool ledger_find(struct ledger *ledger, const char *match, bool *is_stored, struct error *err);
/* Whether matches are held because they cannot be stored. If so, it sets *cause. */
bool ledger_is_blocked(struct ledger *ledger, struct error *cause);
