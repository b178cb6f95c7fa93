/*
 * A browser's connection to the line protocol. It posts its messages, and hears the referee's as
 * Server-Sent Events. Between us and the daemon lies a socket pair, so to the daemon it is a client
 * like any other, and one that stops reading meets the same limit.
 */
#pragma once

#include "referee/server/server.h"
#include "referee/web/http.h"

/* Set `server`, and zero the rest. */
struct browser_connections {
    struct server *server;
    LIST_HEAD(, browser_connection) list;
    void *by_id; /* see index.h */
    size_t count;
    bool is_stopping;
};

size_t browser_connections_most(void);
/* Each answers the call. */
void browser_connections_create(struct browser_connections *all, struct http_call *call);
void browser_connections_listen(struct browser_connections *all, const char *id,
                                struct http_call *call);
void browser_connections_post(struct browser_connections *all, const char *id,
                              struct http_call *call);
/* Closes those without a stream. The others end when the server, which has stopped, hangs up. */
void browser_connections_stop(struct browser_connections *all);
