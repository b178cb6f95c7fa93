/* A client's connection, which delays what is sent, cuts it into pieces, and can break. */
#pragma once

#include "common/base/buffer.h"

#include <jansson.h>
#include <stdbool.h>

/* A zeroed wire is down. */
struct wire {
    bool is_up;
    int socket;
    int abandoned; /* an earlier socket that the daemon still believes in, or 0 */
    struct buffer unsent;
    int64_t held_until; /* a tick */
    struct buffer unread;
};

void wire_connect(struct wire *wire);
/* Loses all that is on its way, in both directions. A silent break sends no word of itself. */
void wire_break(struct wire *wire, bool is_silent);
void wire_free(struct wire *wire);

/* Nothing is sent for at least this many ticks. */
void wire_hold(struct wire *wire, int64_t ticks);
/* Sends what is due, or only its first `most` bytes. */
void wire_flush(struct wire *wire, size_t most);
/* A new reference to the next message, or NULL. */
json_t *wire_receive(struct wire *wire);
