/* The daemon: it listens, and owns the connections, the clients and the lobby. */
#pragma once

#include "common/io/address.h"
#include "common/sandbox/host.h"
#include "protocol/budget_flags.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"
#include "referee/runner/loop.h"
#include "referee/server/roster.h"

#define SERVER_SHUTTING_DOWN "the referee is shutting down"
/* For anybody, so it leaves the file's path to the log. */
#define SERVER_PAUSED                                                                          \
    "the referee cannot store results, perhaps because its disk is full; matches begin again " \
    "once it can"

struct server_config {
    struct address address;
    bool lan;
    const char *roster_path;
    int64_t lag_ms;
    int64_t grace_ms;
    int64_t hello_ms;
    int64_t most_connections;
    int64_t most_per_address; /* 0 for the default, from which this machine is exempt */
};

/* For a struct server_config. */
extern const struct cli_option server_options[];

/* The terms of the matches that the lobby seats. */
struct lobby_config {
    struct budget_flags budgets;
    const char *seed; /* NULL for a random one for each match */
    int64_t idle_ms;
    int64_t most_house_bots;
};

struct client;
struct connection;
struct control;
struct ledger;
struct served_match;
struct server_log;

/* Its owner sets the first group, and zeroes the rest. */
struct server {
    const struct server_config *config;
    struct host *host;
    struct loop *loop;
    const struct roster *roster; /* empty if anybody may play */
    /* Either a lobby, which keeps its matches if there is a ledger... */
    const struct lobby_config *lobby;
    struct ledger *ledger;
    uint64_t id_base; /* match ids count on from it: a random one keeps them from any other run's */
    /* ...or a tournament in this game, which seats the clients that are ready. */
    const struct game *tournament_game;
    void (*on_ready)(void *owner);
    void *owner;
    size_t reserved_descriptors; /* for whatever else shares the process */
    /* Optional: it has stopped, and whatever else holds the loop should let go. */
    void (*on_stopped)(struct server *server);

    uv_tcp_t listener;
    char bound[ADDRESS_TEXT_SIZE]; /* HOST:PORT */
    unsigned port;
    struct control *control;
    struct server_log *log;
    bool is_draining;
    bool is_stopping;
    bool is_paused; /* it seats nobody, because it cannot store */
    uv_timer_t ledger_watch;

    LIST_HEAD(, connection) connections;
    size_t connection_count;
    size_t most_connections;
    void *peers; /* see index.h, for this and the other indexes */

    LIST_HEAD(, client) clients;
    void *clients_by_name;
    void *clients_by_session;

    void *waiting_lists;
    LIST_HEAD(, served_match) matches;
    uint64_t matches_begun;
    size_t house_bots;
    size_t most_house_bots;
};

/* Whatever it returns: stop the server, run the loop, and close it. */
bool server_open(struct server *server, struct error *err);
/* Prints `listening on HOST:PORT`. */
void server_announce(const struct server *server, FILE *stream);
/* If it listens on every address: prints a line for each one that others can reach `port` at. */
void server_print_addresses(const struct server *server, const char *prefix, unsigned port,
                            const char *suffix, FILE *stream);
/* The same for any listener, which is `bound` to HOST:PORT. */
void server_print_interfaces(const char *bound, const char *prefix, unsigned port,
                             const char *suffix, FILE *stream);
/* Call it after adding to the ledger: it pauses the lobby for as long as that cannot be stored. */
void server_watch_ledger(struct server *server);
/* Seats nobody more, and stops once the running matches have finished. */
void server_drain(struct server *server);
/* Makes the lobby's matches void, and sends every client this refusal. Safe to call twice. */
void server_stop(struct server *server, enum refusal refusal, const char *message);
void server_close(struct server *server);
