/* A server's user: a run's remote entries, and the order of play that their presence allows. */
#pragma once

#include "referee/runner/match_job.h"
#include "referee/server/server.h"

struct tournament_run;

struct remote_entrants {
    struct server server;
    struct tournament_run *run;
    const struct entrant *entrants;
    unsigned entrant_count;
    struct remote_entrant *list;   /* one for each entrant */
    struct pending_seats *pending; /* one for each of the run's pending fixtures */
    size_t pending_count;
    unsigned hosting; /* matches with a hosted entry; the others need no core */
    char *absence;    /* the detail of that verdict */
};

/* Prints where it listens, on standard error. Whatever it returns, stop and close them. */
bool remote_entrants_open(struct remote_entrants *remote, struct tournament_run *run,
                          struct error *err);
/*
 * Moves a fixture that can begin now to place `next` among the pending ones, or returns false.
 * The games of the absent come last, to give them the longest chance.
 */
bool remote_entrants_choose(struct remote_entrants *remote, size_t next);
/* Fills, or leaves empty, their seats in the plan. False if the match cannot begin yet. */
bool remote_entrants_seat(struct remote_entrants *remote, const struct match_job *job,
                          struct table_plan *plan);
/* Call it when that table is done. */
void remote_entrants_unseat(struct remote_entrants *remote, const struct fixture *fixture,
                            const struct table *table);
void remote_entrants_stop(struct remote_entrants *remote, bool is_finished);
/* After the loop has ended. */
void remote_entrants_close(struct remote_entrants *remote);
