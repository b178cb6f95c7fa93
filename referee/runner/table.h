/*
 * A match and its seats on the loop. Every command plays through this: it feeds the match what the
 * seats say and what the clock shows, and sends the seats what the match decides.
 */
#pragma once

#include "common/entry/entry.h"
#include "referee/runner/loop.h"
#include "referee/runner/seat.h"

struct table;

struct table_events {
    /* Optional: the opening position is known, or never will be. Called before all the others. */
    void (*on_begin)(struct table *table);
    /* Optional: events were added to the timeline. Called before the seats hear of them. */
    void (*on_progress)(struct table *table);
    /* Optional: this message is about to be sent. */
    void (*on_server_message)(struct table *table, struct match_message message);
    /* Optional: a seat sent this, and it is about to be judged. */
    void (*on_client_message)(struct table *table, unsigned seat,
                              const struct client_message *message);
    /* Optional: what a hosted bot prints. */
    void (*on_output)(struct table *table, unsigned seat, struct span output);
    /* The match is over, and every seat has gone. Never called from within table_start. */
    void (*on_done)(struct table *table);
};

/* Who has a seat: an entry, or a client, or else nobody, who forfeits at turn 0. */
struct occupant {
    const struct entry *entry; /* it must outlive the table */
    struct seat *client;
    enum verdict verdict; /* for an empty seat, as are the next two */
    const char *detail;
    const char *description; /* JSON fields for the record, or NULL */
};

struct table_plan {
    struct match_plan match; /* of each seat, give only the name and the budget */
    struct occupant occupants[GAME_MAX_PLAYERS];
    int64_t lag_ms;      /* for the seats that are not hosted */
    const char *failure; /* NULL, or why the match is void before it begins */
    bool shows_rules_output;
    struct host *host;
    const struct table_events *events;
    void *owner;
};

struct table_place {
    struct seat *seat;
    int64_t hindered_when_asked_ns;
    struct buffer description; /* JSON fields, for the record */
    struct buffer log;
};

/* Its owner may read it all, but changes nothing. */
struct table {
    struct loop *loop;
    struct match *match;
    const struct table_events *events;
    void *owner;
    struct loop_deadline deadline;
    int64_t began_at_seconds; /* since 1970 */
    size_t events_reported;
    struct rules_process *rules; /* NULL for a built-in game, and once they are released */
    unsigned seats_present;      /* the rules count as one */
    struct table_place places[];
};

/*
 * Starts the processes of the entries and of any rules, and begins the match, which is void if one
 * cannot be started. The table frees itself after on_done.
 */
struct table *table_start(struct loop *loop, struct table_plan *plan);
/* Ends the match without a result. */
void table_void(struct table *table, const char *detail);
void tables_void_all(struct loop *loop, const char *detail);

/* The tables on a loop, the newest first. NULL after the last. */
struct table *table_first(struct loop *loop);
struct table *table_next(struct table *table);

/* For seats. */
void table_receive(struct seat *seat, const struct client_message *message);
void table_fault(struct seat *seat, enum verdict verdict, const char *detail);
void table_seat_away(struct seat *seat);
void table_seat_resumed(struct seat *seat);
/* Lets a seat go before the match is over, if it has forfeited. */
void table_release_if_forfeited(struct seat *seat);
void table_seat_left(struct seat *seat);
