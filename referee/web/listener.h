/*
 * The page's port. libmicrohttpd speaks TLS either to all of a daemon's clients or to none, so we
 * accept them ourselves, and hand each to one of two daemons by its first byte.
 */
#pragma once

#include "common/io/address.h"
#include "referee/server/certificate.h"

enum {
    LISTENER_IDLE_SECONDS = 20,
};

struct listener {
    char bound[ADDRESS_TEXT_SIZE]; /* HOST:PORT */
    int socket;
    int events; /* readable when listener_run has work */
    size_t most_connections;
    struct MHD_Daemon *daemons[2]; /* in the clear, and then with TLS */
    size_t daemon_count;
};

/* Close it even if it fails. */
bool listener_bind(struct listener *listener, const struct address *address, size_t most,
                   struct error *err);
/* Takes a daemon that has no socket of its own: first the plain one, and then any with TLS. */
bool listener_add(struct listener *listener, struct MHD_Daemon *daemon, struct error *err);
void listener_run(struct listener *listener);
/* How long it can do without listener_run. */
uint64_t listener_wait_ms(struct listener *listener);
void listener_close(struct listener *listener);
