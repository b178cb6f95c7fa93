/* One TCP connection to the daemon: its lines, its greeting, and its refusals. */
#pragma once

#include "common/host/line_stream.h"
#include "protocol/notice.h"
#include "referee/daemon/server.h"

struct connection {
    LIST_ENTRY(connection) link;
    struct server *server;
    struct client *client; /* NULL until `hello`, and after it has been replaced */
    struct line_stream lines;
    uv_timer_t timer; /* for `hello`, and later for a lingering close */
    unsigned refusals_in_a_row;
    char peer[ADDRESS_TEXT_SIZE];
};

void connection_accept(struct server *server);
void connection_send(struct connection *connection, struct span line);
/* Sends what was built in the hall's outgoing buffer, which this gives emptied. */
struct buffer *connection_begin_message(struct connection *connection);
void connection_end_message(struct connection *connection);

/* Sends an error, and leaves the connection open. */
void connection_refuse(struct connection *connection, enum refusal refusal, const char *message);
/* Sends an error, and closes. */
void connection_dismiss(struct connection *connection, enum refusal refusal, const char *message);
void connections_refuse_all(struct server *server, enum refusal refusal, const char *message);
