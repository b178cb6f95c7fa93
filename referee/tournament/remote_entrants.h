/* A tournament's remote entries: who is here, who is awaited, and their seats. */
#pragma once

#include "referee/runner/fixture.h"
#include "referee/runner/table.h"
#include "referee/server/server.h"

enum readiness {
    READY_TO_PLAY,
    READY_BUT_FOR_ABSENT, /* those who have been waited for long enough would forfeit */
    NOT_READY,
};

/* Set the first group, the server's own, and zero the rest. */
struct remote_entrants {
    struct server server;
    const struct entrant *entrants;
    unsigned entrant_count;
    int64_t wait_ms;
    unsigned most_hosting; /* matches with a hosted entry at once; the others need no core */

    unsigned hosting;
    struct remote_entrant *list; /* one for each contestant */
};

/* Prints where it listens, on standard error. Whatever it returns, dismiss and close the guests. */
bool remote_entrants_open(struct remote_entrants *remote_entrants, struct loop *loop,
                          struct error *err);
/* Brings what is known of them up to date. Call it before asking about readiness. */
void remote_entrants_look_around(struct remote_entrants *remote_entrants);
enum readiness remote_entrants_readiness(const struct remote_entrants *remote_entrants,
                                         const uint32_t *seats, unsigned players);

/* Whether a remote entry has a seat in it. */
bool remote_entrants_are_in(const struct remote_entrants *remote_entrants,
                            const struct fixture *fixture);
/* Fills, or leaves empty, the remote entries' seats at a new table. */
void remote_entrants_seat(struct remote_entrants *remote_entrants, const struct fixture *fixture,
                          struct table *table);
/* Call it from that table's on_done. */
void remote_entrants_rise(struct remote_entrants *remote_entrants, const struct fixture *fixture,
                          const struct table *table);

void remote_entrants_dismiss(struct remote_entrants *remote_entrants, bool is_finished);
/* After the loop has ended. */
void remote_entrants_close(struct remote_entrants *remote_entrants);
