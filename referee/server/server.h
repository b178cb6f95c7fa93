/* The daemon: it listens, and owns the connections and the clients. Its user seats them. */
#pragma once

#include "common/base/cli.h"
#include "common/io/address.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"
#include "referee/runner/loop.h"
#include "referee/server/certificate.h"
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
    const char *tls_cert_path;
    const char *tls_key_path;
    bool no_tls;
    int64_t lag_ms;
    int64_t grace_ms;
    int64_t hello_ms;
    int64_t most_connections;
    int64_t most_per_address; /* 0 for the default, from which this machine is exempt */
};

/* For a struct server_config. */
extern const struct cli_option server_options[];
extern const struct cli_option encryption_options[];

/* Whether other machines must encrypt. */
static inline bool server_needs_tls(const struct server_config *config)
{
    return config->roster_path && !config->no_tls;
}

/* Sets the certificate for a listener at `bound`, or NULL if that one does not encrypt. */
bool server_choose_certificate(const struct server_config *config, const char *bound,
                               struct certificate **certificate, struct error *err);

struct client;
struct match_plan;
struct server;

/* What a lobby or a tournament makes of the clients. All but `join` are optional. */
struct server_events {
    /* From a client that is free. Refuse it, or call client_wait. */
    void (*join)(struct client *client, const struct client_message *join);
    /* It waits no longer. */
    void (*leave)(struct client *client);
    /* A waiting client has a new connection. Without this, it must join again. */
    void (*resume)(struct client *client);
    bool (*check_name)(struct server *server, const char *name, struct error *err);
    /* For `referee control void`. False with no error if there is no such finished match. */
    bool (*uncount)(struct server *server, const char *match, struct error *err);
    /* It has stopped, and whatever else holds the loop should let go. */
    void (*on_stopped)(struct server *server);
};

/* Its user embeds it, sets the first group, and zeroes the rest. */
struct server {
    const struct server_config *config;
    const struct server_events *events;
    struct loop *loop;
    const struct roster *roster;  /* empty if anybody may play */
    const struct game *only_game; /* NULL if the clients choose */
    size_t reserved_descriptors;  /* for whatever else shares the process */
    size_t most_hosted_bots;      /* server_open lowers it to what the descriptors allow */
    bool is_paused;               /* its user seats nobody, because it cannot store */

    uv_tcp_t listener;
    char bound[ADDRESS_TEXT_SIZE]; /* HOST:PORT */
    unsigned port;
    struct certificate *certificate; /* NULL without TLS */
    struct control *control;
    struct server_log *log;
    bool is_draining;
    bool is_stopping;

    LIST_HEAD(, connection) connections;
    size_t connection_count;
    size_t most_connections;
    void *peers; /* see index.h, for this and the other indexes */

    LIST_HEAD(, client) clients;
    void *clients_by_name;
    void *clients_by_session;
};

/* Whatever it returns: stop the server, run the loop, and close it. */
bool server_open(struct server *server, struct error *err);
/* Prints `listening on HOST:PORT`. */
void server_announce(const struct server *server, FILE *stream);
/* Prints the command that a guest runs, which ends with `flags`. */
void server_give_out(const struct server *server, const char *flags, FILE *stream);
/* Adds each HOST:PORT at which other machines reach a listener. `certificate` may be NULL. */
void server_list_addresses(const char *bound, const struct certificate *certificate,
                           struct string_list *addresses);
/* What a client adds to its command, with a space before it. The caller frees it. */
char *server_client_flags(const struct server *server);
void server_log_beginning(struct server *server, const struct match_plan *match);
void server_log_result(struct server *server, const struct match *match);
/* Lets nobody more join, and stops if no match is running. Call it again when the last one ends. */
void server_drain(struct server *server);
/* Makes the loop's matches void, and sends every client this refusal. Safe to call twice. */
void server_stop(struct server *server, enum refusal refusal, const char *message);
void server_close(struct server *server);
