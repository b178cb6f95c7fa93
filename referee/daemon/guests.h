/* A tournament's remote entries: who is here, who is awaited, and their seats. */
#pragma once

#include "referee/daemon/server.h"
#include "referee/daemon/table.h"
#include "referee/tournament/fixture.h"

enum readiness {
    READY_TO_PLAY,
    READY_BUT_FOR_ABSENT, /* those who have been waited for long enough would forfeit */
    NOT_READY,
};

/* Set the first group, the server's own, and zero the rest. */
struct guests {
    struct server server;
    const struct contestant *contestants;
    unsigned contestant_count;
    int64_t wait_ms;
    unsigned most_hosting; /* matches with a hosted entry at once; the others need no core */

    unsigned hosting;
    struct guest *list; /* one for each contestant */
};

/* Prints where it listens, on standard error. Whatever it returns, dismiss and close the guests. */
bool guests_open(struct guests *guests, struct hall *hall, struct error *err);
/* Brings what is known of them up to date. Call it before asking about readiness. */
void guests_look_around(struct guests *guests);
enum readiness guests_readiness(const struct guests *guests, const uint32_t *seats,
                                unsigned players);

/* Whether a remote entry has a seat in it. */
bool guests_are_in(const struct guests *guests, const struct fixture *fixture);
/* Fills, or leaves empty, the remote entries' seats at a new table. */
void guests_seat(struct guests *guests, const struct fixture *fixture, struct table *table);
/* Call it from that table's on_done. */
void guests_rise(struct guests *guests, const struct fixture *fixture, const struct table *table);

void guests_dismiss(struct guests *guests, bool is_finished);
/* After the loop has ended. */
void guests_close(struct guests *guests);
