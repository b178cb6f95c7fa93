/* The daemon behind `referee serve`: it listens, and owns the connections, clients and lobby. */
#pragma once

#include "common/host/address.h"
#include "common/host/budget_flags.h"
#include "common/host/host.h"
#include "common/host/stop_signals.h"
#include "referee/daemon/hall.h"

struct server_config {
    struct address address;
    struct budget_flags budgets;
    const char *seed; /* NULL for a random one for each match */
    int64_t lag_ms;
    int64_t grace_ms;
    int64_t hello_ms;
    int64_t idle_ms;
};

struct connection;
struct client;
struct waiting_list;
struct served_match;
struct server_log;

struct server {
    struct server_config config;
    struct host *host;
    struct hall hall;
    uv_tcp_t listener;
    struct stop_signals signals;
    struct server_log *log;
    bool is_stopping;

    LIST_HEAD(, connection) connections;
    size_t connection_count;
    size_t most_connections;

    LIST_HEAD(, client) clients;
    void *clients_by_name; /* see index.h */
    void *clients_by_session;

    void *waiting_lists;
    LIST_HEAD(, served_match) matches;
    uint64_t matches_begun;
    size_t house_bots;
    size_t most_house_bots;
};

/* Serves until SIGINT or SIGTERM. */
bool server_run(const struct server_config *config, struct host *host, struct error *err);
