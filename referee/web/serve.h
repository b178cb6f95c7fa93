/* What `referee serve` runs: a lobby, its results file and its page; or only the page of a
 * tournament's or a marking's file. */
#pragma once

#include "referee/server/lobby.h"
#include "referee/web/web.h"

struct serve_config {
    const char *db;
    struct lobby_config lobby;
    struct server_config server;
    struct web_config web;
    struct host_config host;
};

/* Prints where it listens, and returns once a signal has stopped it. */
bool serve(const struct serve_config *config, struct error *err);
