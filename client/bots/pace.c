#include "client/bots/pace.h"

#include <time.h>

enum {
    NS_PER_US = 1000,
    /* The meter's readings lag by a scheduler tick or two, and a page fault can take long. */
    SAFETY_MS = 25,
};

static int64_t read_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static int64_t share_ns(int64_t left_ms, const struct pace_request *request)
{
    int64_t usable_ns = (left_ms - SAFETY_MS) * NS_PER_MS - request->reserve_us * NS_PER_US;
    double turns = request->turns_left > 2 ? request->turns_left : 2;
    return usable_ns > 0 ? (int64_t)((double)usable_ns / turns) : 0;
}

struct pace pace_begin(const struct strategy_turn *turn, struct pace_request request)
{
    struct pace pace = {.nodes = request.nodes, .wall_until_ns = INT64_MAX};
    if (request.nodes >= 0)
        return pace;
    pace.cpu_until_ns = read_ns(CLOCK_THREAD_CPUTIME_ID);
    if (turn->cpu_left_ms == NO_LIMIT)
        pace.cpu_until_ns += request.unlimited_ms * NS_PER_MS;
    else
        pace.cpu_until_ns += share_ns(turn->cpu_left_ms, &request);
    if (turn->wall_left_ms != NO_LIMIT)
        pace.wall_until_ns = read_ns(CLOCK_MONOTONIC) + share_ns(turn->wall_left_ms, &request);
    return pace;
}

bool pace_is_over(const struct pace *pace, int64_t nodes_done)
{
    if (pace->nodes >= 0)
        return nodes_done >= pace->nodes;
    return read_ns(CLOCK_MONOTONIC) >= pace->wall_until_ns ||
           read_ns(CLOCK_THREAD_CPUTIME_ID) >= pace->cpu_until_ns;
}
