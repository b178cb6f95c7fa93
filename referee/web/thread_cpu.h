/* What work for spectators has cost. Unlike the wall clock, it leaves out waits and a busy core. */
#pragma once

#include "common/base/budget.h"

#include <time.h>

static inline uint64_t thread_cpu_ns(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (uint64_t)(used.tv_sec * NS_PER_SECOND + used.tv_nsec);
}
