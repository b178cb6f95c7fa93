/* The bots of one match on this machine, and the playing of that match to its end. */
#pragma once

#include "common/entry/entry.h"
#include "protocol/budget_flags.h"
#include "referee/runner/table.h"

/* How a stored match was seated, to play it again just so. Zeroed for any other match. */
struct stored_seating {
    const char *match;
    const char *const *names;
    const char *const *hashes;                   /* NULL for a seat that may have any content */
    const char *const *interpreter_versions;     /* NULL for a seat that has none stored */
    const struct library_rule *const *libraries; /* NULL for a seat that played under no rule */
};

struct lineup {
    struct host *host;
    unsigned count;
    struct entry *entries[GAME_MAX_PLAYERS];
    const char *names[GAME_MAX_PLAYERS]; /* all different */
    struct string_list claimed_names;
    const char *stored_match; /* or NULL */
};

/* `words` are BOTs, one for each seat. It fails if an entry is no longer what `seating` says it
 * was. Free the lineup either way. */
bool lineup_load(struct lineup *lineup, struct host *host, const struct game *game,
                 char *const *words, unsigned count, bool freeze,
                 const struct stored_seating *seating, struct error *err);
void lineup_free(struct lineup *lineup);

/*
 * Plays on from `timeline`, which is taken over, and returns after events->on_done. SIGINT and
 * SIGTERM make the match void.
 */
void lineup_play(const struct lineup *lineup, struct timeline *timeline,
                 const struct budget_flags *budgets, const struct table_events *events,
                 void *owner);
