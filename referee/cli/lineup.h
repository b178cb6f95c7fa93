/* The bots of one match on this machine, and the playing of that match to its end. */
#pragma once

#include "common/host/budget_flags.h"
#include "common/host/entry.h"
#include "referee/daemon/table.h"

struct lineup {
    struct host *host;
    unsigned count;
    struct entry *entries[GAME_MAX_PLAYERS];
    const char *names[GAME_MAX_PLAYERS]; /* all different */
    struct string_list claimed_names;
};

/* `words` are BOTs, one for each seat. Free the lineup either way. */
bool lineup_load(struct lineup *lineup, struct host *host, const struct game *game,
                 char *const *words, unsigned count, bool freeze, struct error *err);
void lineup_free(struct lineup *lineup);

/*
 * Plays on from `timeline`, which is taken over, and returns after events->on_done. SIGINT and
 * SIGTERM make the match void.
 */
void lineup_play(const struct lineup *lineup, struct timeline *timeline,
                 const struct budget_flags *budgets, const struct table_events *events,
                 void *owner);
