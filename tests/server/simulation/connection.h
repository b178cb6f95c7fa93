/* A client's connection, which delays what is sent, cuts it into pieces, and can break. */
#pragma once

#include "common/base/buffer.h"

#include <jansson.h>
#include <stdbool.h>

/* A zeroed connection is down. */
struct bot_connection {
    bool is_up;
    int socket;
    int abandoned; /* an earlier socket that the daemon still believes in, or 0 */
    struct buffer unsent;
    int64_t held_until; /* a tick */
    struct buffer unread;
};

void bot_connection_connect(struct bot_connection *connection);
/* Loses all that is on its way, in both directions. A silent break sends no word of itself. */
void bot_connection_break(struct bot_connection *connection, bool is_silent);
void bot_connection_free(struct bot_connection *connection);

/* Nothing is sent for at least this many ticks. */
void bot_connection_hold(struct bot_connection *connection, int64_t ticks);
/* Sends what is due, or only its first `most` bytes. */
void bot_connection_flush(struct bot_connection *connection, size_t most);
/* A new reference to the next message, or NULL. */
json_t *bot_connection_receive(struct bot_connection *connection);
