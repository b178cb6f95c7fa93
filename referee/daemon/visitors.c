#include "referee/daemon/visitors.h"

#include "common/base/index.h"
#include "common/base/text.h"

#include <stdlib.h>

struct penalty {
    const struct roster_member *member;
    uint64_t until_ms;
};

static int compare_hosts(const void *left, const void *right)
{
    return strcmp(((const struct visitor *)left)->host, ((const struct visitor *)right)->host);
}

static int compare_members(const void *left, const void *right)
{
    const struct roster_member *a = ((const struct penalty *)left)->member;
    const struct roster_member *b = ((const struct penalty *)right)->member;
    return (a > b) - (a < b);
}

struct visitor *visitor_arrive(void **visitors, const char *peer)
{
    struct visitor key = {0};
    text_copy(key.host, sizeof key.host, peer);
    char *colon = strrchr(key.host, ':');
    if (colon)
        *colon = '\0';
    struct visitor *visitor = index_find(visitors, &key, compare_hosts);
    if (!visitor) {
        visitor = alloc_zeroed(1, sizeof *visitor);
        *visitor = key;
        index_add(visitors, visitor, compare_hosts);
    }
    visitor->connections++;
    return visitor;
}

void visitor_leave(void **visitors, struct visitor *visitor)
{
    if (--visitor->connections > 0)
        return;
    index_remove(visitors, visitor, compare_hosts);
    index_free(&visitor->penalties, free);
    free(visitor);
}

bool visitor_is_this_machine(const struct visitor *visitor)
{
    return text_starts_with(visitor->host, "127.") || strcmp(visitor->host, "[::1]") == 0;
}

bool visitor_may_guess(const struct visitor *visitor, const struct roster_member *member,
                       uint64_t now_ms)
{
    const struct penalty *penalty =
        index_find(&visitor->penalties, &(struct penalty){.member = member}, compare_members);
    return !penalty || now_ms >= penalty->until_ms;
}

void visitor_penalise(struct visitor *visitor, const struct roster_member *member, uint64_t now_ms)
{
    struct penalty *penalty =
        index_find(&visitor->penalties, &(struct penalty){.member = member}, compare_members);
    if (!penalty) {
        penalty = alloc_zeroed(1, sizeof *penalty);
        penalty->member = member;
        index_add(&visitor->penalties, penalty, compare_members);
    }
    penalty->until_ms = now_ms + VISITOR_PENALTY_MS;
}
