/* What is known of each address that has a connection open: how many, and its wrong passwords. */
#pragma once

#include "common/io/address.h"
#include "referee/server/roster.h"

enum {
    PEER_PENALTY_MS = 1000,
};

struct peer {
    char host[ADDRESS_TEXT_SIZE];
    size_t connections;
    void *penalties; /* see index.h */
};

/* `address` is HOST:PORT. NULL is an empty index of peers. */
struct peer *peer_arrive(void **peers, const char *address);
void peer_leave(void **peers, struct peer *peer);
bool peer_is_this_machine(const struct peer *peer);

/*
 * Whether a password for `member` may be looked at now. After a wrong one it may not for a while,
 * however many connections the guesser opens. Others at the same address are not held up.
 */
bool peer_may_guess(const struct peer *peer, const struct roster_member *member, uint64_t now_ms);
void peer_penalise(struct peer *peer, const struct roster_member *member, uint64_t now_ms);
