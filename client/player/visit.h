/* A visit to a remote daemon: connect, say `hello`, and join and play some number of matches. */
#pragma once

#include "common/host/address.h"
#include "common/host/budget_flags.h"
#include "common/host/entry.h"
#include "protocol/request.h"

struct visit_plan {
    struct address address;
    struct request hello;
    struct request join;
    int64_t games;       /* 0 for one, or for all of a tournament's */
    int64_t patience_ms; /* see daemon_link.h */
    bool quiet;
    bool json; /* print each match's `end` message */
    struct host *host;
    const struct entry *entry;
    const struct budget_flags *budgets;
};

/* Prints each result on standard output. */
bool visit_daemon(const struct visit_plan *plan, struct error *err);
