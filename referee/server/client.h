/*
 * Somebody who has said `hello`: a name and a session, which outlive a connection, and the seat
 * that they fill in a match.
 */
#pragma once

#include "referee/runner/seat.h"
#include "referee/server/connection.h"

struct client {
    LIST_ENTRY(client) link;
    struct server *server;
    struct connection *connection; /* NULL while it is away */
    char *name;
    char *folded_name;
    char session[DICE_SEED_SIZE];
    bool yields;       /* its name, while it neither waits nor plays */
    uv_timer_t expiry; /* runs while it is away and in no match */

    bool is_waiting;
    void *waiting_for; /* this and the link are for the server's user */
    TAILQ_ENTRY(client) waiting_link;
    struct seat seat;       /* seat.table is NULL outside a match */
    struct buffer last_end; /* until it joins again: the connection may have been dead already */
    bool has_played;
};

/* Answers a `hello`, and on success sets connection->client. */
void client_greet(struct connection *connection, const struct client_message *hello);
void client_join(struct client *client, const struct client_message *join);
/* Out of the queue, or out of a match in which it has forfeited. */
void client_leave(struct client *client);
/* Its `join` is accepted. */
void client_wait(struct client *client);
/* Call it before seating the client. It does nothing unless that is waiting. */
void client_stop_waiting(struct client *client);
/* In any letter case. It may be away. */
struct client *client_find(struct server *server, const char *name);
/* Closes its connection and ends its session. A seat forfeits. */
void client_drop(struct client *client);
void client_lose_connection(struct client *client);
void clients_forget_absent(struct server *server);
