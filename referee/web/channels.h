/*
 * A browser's connection to the line protocol. It posts its messages, and hears the referee's as
 * Server-Sent Events. Between us and the daemon lies a socket pair, so to the daemon it is a client
 * like any other, and one that stops reading meets the same limit.
 */
#pragma once

#include "referee/daemon/server.h"
#include "referee/web/http.h"

/* Set `server`, and zero the rest. */
struct channels {
    struct server *server;
    LIST_HEAD(, channel) list;
    void *by_id; /* see index.h */
    size_t count;
};

size_t channels_most(void);
/* Each answers the call. */
void channels_create(struct channels *channels, struct http_call *call);
void channels_listen(struct channels *channels, const char *id, struct http_call *call);
void channels_post(struct channels *channels, const char *id, struct http_call *call);
/* Closes those without a stream. The others end when the server, which has stopped, hangs up. */
void channels_stop(struct channels *channels);
