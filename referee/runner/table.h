/*
 * A match and its seats on the loop. Every command plays through this: it feeds the match what the
 * seats say and what the clock shows, and sends the seats what the match decides.
 *
 * Make it, fill or excuse every seat, and begin. It frees itself after on_done.
 */
#pragma once

#include "referee/runner/loop.h"
#include "referee/runner/seat.h"

struct table;

struct table_events {
    /* Optional: events were added to the timeline. Called before the seats hear of them. */
    void (*on_progress)(struct table *table);
    /* Optional: this notice is about to be sent. */
    void (*on_server_message)(struct table *table, struct match_message notice);
    /* Optional: a seat sent this, and it is about to be judged. */
    void (*on_request)(struct table *table, unsigned seat, const struct client_message *request);
    /* Optional: what a hosted bot prints. */
    void (*on_output)(struct table *table, unsigned seat, struct span output);
    /* The match is over, and every seat has gone. Never called from within table_begin. */
    void (*on_done)(struct table *table);
};

struct table_place {
    struct seat *seat;
    int64_t hindered_when_asked_ns;
    struct buffer description; /* JSON fields, for the record */
    struct buffer log;
    struct fault *absence;
};

/* Its owner may read it all, but changes nothing. */
struct table {
    struct loop *loop;
    struct match *match;
    const struct table_events *events;
    void *owner;
    struct loop_deadline deadline;
    int64_t began_at_seconds; /* since 1970 */
    char *failure;            /* to be declared at the beginning */
    size_t events_reported;
    unsigned seats_present;
    struct table_place places[];
};

struct table *table_new(struct loop *loop, const struct match_plan *plan,
                        const struct table_events *events, void *owner);
void table_fill(struct table *table, unsigned index, struct seat *seat);
/* The seat stays empty, and forfeits at turn 0. `description` is JSON fields for the record. */
void table_leave_empty(struct table *table, unsigned index, const struct fault *fault,
                       const char *description);
void table_begin(struct table *table);
/* Ends the match without a result. It may be called at any time, even before it begins. */
void table_void(struct table *table, const char *detail);

/* The tables in a hall, the newest first. NULL after the last. */
struct table *table_first(struct loop *loop);
struct table *table_next(struct table *table);

/* For seats. */
void table_receive(struct seat *seat, const struct client_message *request);
void table_fault(struct seat *seat, enum verdict verdict, const char *detail);
void table_seat_away(struct seat *seat);
void table_seat_resumed(struct seat *seat);
void table_seat_left(struct seat *seat);
