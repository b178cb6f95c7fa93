/* A session with a remote daemon: connect, say `hello`, and join and play some number of matches.
 */
#pragma once

#include "common/entry/entry.h"
#include "common/io/address.h"
#include "protocol/budget_flags.h"
#include "protocol/client_message.h"

struct session_plan {
    struct address address;
    const char *fingerprint;
    bool no_tls;
    struct client_message hello;
    struct client_message join;
    int64_t games;       /* 0 for one, or for all of a tournament's */
    int64_t patience_ms; /* see daemon_link.h */
    bool quiet;
    bool json; /* print each match's `end` message */
    struct host *host;
    const struct entry *entry;
    const struct budget_flags *budgets;
};

/* Prints each result on standard output. */
bool session_daemon(const struct session_plan *plan, struct error *err);
