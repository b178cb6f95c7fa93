#include "referee/server/peer_limits.h"

#include "common/base/index.h"
#include "common/base/text.h"

#include <stdlib.h>

struct penalty {
    const struct roster_member *member;
    uint64_t until_ms;
};

static int compare_hosts(const void *left, const void *right)
{
    return strcmp(((const struct peer *)left)->host, ((const struct peer *)right)->host);
}

static int compare_members(const void *left, const void *right)
{
    const struct roster_member *a = ((const struct penalty *)left)->member;
    const struct roster_member *b = ((const struct penalty *)right)->member;
    return (a > b) - (a < b);
}

struct peer *peer_arrive(void **peers, const char *address)
{
    struct peer key = {0};
    text_copy(key.host, sizeof key.host, address);
    char *colon = strrchr(key.host, ':');
    if (colon)
        *colon = '\0';
    struct peer *peer = index_find(peers, &key, compare_hosts);
    if (!peer) {
        peer = alloc_zeroed(1, sizeof *peer);
        *peer = key;
        index_add(peers, peer, compare_hosts);
    }
    peer->connections++;
    return peer;
}

void peer_leave(void **peers, struct peer *peer)
{
    if (--peer->connections > 0)
        return;
    index_remove(peers, peer, compare_hosts);
    index_free(&peer->penalties, free);
    free(peer);
}

bool peer_is_this_machine(const struct peer *peer)
{
    return address_is_loopback(peer->host);
}

bool peer_may_guess(const struct peer *peer, const struct roster_member *member, uint64_t now_ms)
{
    const struct penalty *penalty =
        index_find(&peer->penalties, &(struct penalty){.member = member}, compare_members);
    return !penalty || now_ms >= penalty->until_ms;
}

void peer_penalise(struct peer *peer, const struct roster_member *member, uint64_t now_ms)
{
    struct penalty *penalty =
        index_find(&peer->penalties, &(struct penalty){.member = member}, compare_members);
    if (!penalty) {
        penalty = alloc_zeroed(1, sizeof *penalty);
        penalty->member = member;
        index_add(&peer->penalties, penalty, compare_members);
    }
    penalty->until_ms = now_ms + PEER_PENALTY_MS;
}
