/* A server's user: clients wait in order, and are seated as soon as there are enough of them. */
#pragma once

#include "protocol/budget_flags.h"
#include "referee/server/client.h"
#include "referee/server/lobby_store.h"

/* The terms of the matches that it seats. */
struct lobby_config {
    struct budget_flags budgets;
    const char *seed; /* NULL for a random one for each match */
    int64_t idle_ms;
    int64_t most_house_bots;
};

struct match_terms {
    const struct game *game;
    struct settings settings;
    bool untimed;
};

/* Its owner sets the first group, with the server's config, loop and roster, and zeroes the rest.
 */
struct lobby {
    struct server server;
    const struct lobby_config *config;
    struct host *host;
    struct lobby_store *store; /* NULL if no match is kept */
    uint64_t id_base; /* match ids count on from it: a random one keeps them from any other run's */
    void (*on_stopped)(struct lobby *lobby); /* optional */

    uv_timer_t store_watch;
    void *waiting_lists;
    uint64_t matches_begun;
    size_t house_bots;
};

/* Opens its server: see server_open. */
bool lobby_open(struct lobby *lobby, struct error *err);
/* Takes the job over, and pauses the lobby for as long as it cannot be stored. */
void lobby_save(struct lobby *lobby, struct save_job *save);
/* Whether the client is the first at a table that others can join. */
bool lobby_heads_open_table(const struct client *client);
/* The wall budget at the table for which a client waits, or NO_LIMIT. */
int64_t lobby_wall_ms(const struct client *client);
/* What a waiting client waits for. `table` is set to NULL if it named none. */
const struct match_terms *lobby_terms(const struct client *client, const char **table,
                                      unsigned *needs);
