/*
 * The connection to a remote daemon, kept alive: it says `hello`, notices silence by pings, and
 * after a drop connects again and takes up its session.
 */
#pragma once

#include "common/io/address.h"
#include "common/io/tls.h"
#include "protocol/client_message.h"

struct daemon_link;

struct daemon_link_events {
    /* After each accepted `hello`. Without `is_resumed`, the daemon knows nothing of us. */
    void (*on_welcome)(struct daemon_link *link, bool is_resumed);
    /* Any other message, but for pings and what concerns the session. */
    void (*on_message)(struct daemon_link *link, json_t *message, struct span line);
    /* It has given up, and closed. */
    void (*on_failure)(struct daemon_link *link, const struct error *err);
};

/* Its owner embeds it, sets the first group, and zeroes the rest. */
struct daemon_link {
    const struct daemon_link_events *events;
    struct address address;
    struct tls_trust trust; /* its owner frees it, once the loop has run out */
    bool no_tls;
    struct client_message hello;
    int64_t patience_ms; /* for connecting again; below 0 for the default */
    bool quiet;

    bool is_tournament; /* known from the first `welcome` */

    uv_timer_t ticker;
    struct link_attempt *attempt; /* the present connection, or NULL */
    struct sockaddr_storage resolved[ADDRESS_MAX_RESOLVED];
    size_t resolved_count;
    size_t attempts;
    char *session;
    bool was_welcomed;
    bool is_welcome;
    bool is_closed;
    int64_t silent_ms;
    int64_t lost_ms;
};

/* Fails only if the host's name is unknown. Otherwise close it, and let the loop run out. */
bool daemon_link_open(struct daemon_link *link, uv_loop_t *loop, struct error *err);
/* Dropped while the link is down. */
void daemon_link_send(struct daemon_link *link, struct span line);
void daemon_link_send_message(struct daemon_link *link, const struct client_message *message);
/* Safe to call twice. */
void daemon_link_close(struct daemon_link *link);
