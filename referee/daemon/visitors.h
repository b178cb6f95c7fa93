/* What is known of each address that has a connection open: how many, and its wrong passwords. */
#pragma once

#include "common/host/address.h"
#include "referee/daemon/roster.h"

enum {
    VISITOR_PENALTY_MS = 1000,
};

struct visitor {
    char host[ADDRESS_TEXT_SIZE];
    size_t connections;
    void *penalties; /* see index.h */
};

/* `peer` is HOST:PORT. NULL is an empty index of visitors. */
struct visitor *visitor_arrive(void **visitors, const char *peer);
void visitor_leave(void **visitors, struct visitor *visitor);
bool visitor_is_this_machine(const struct visitor *visitor);

/*
 * Whether a password for `member` may be looked at now. After a wrong one it may not for a while,
 * however many connections the guesser opens. Others at the same address are not held up.
 */
bool visitor_may_guess(const struct visitor *visitor, const struct roster_member *member,
                       uint64_t now_ms);
void visitor_penalise(struct visitor *visitor, const struct roster_member *member, uint64_t now_ms);
