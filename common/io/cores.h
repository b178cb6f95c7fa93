/* The cores that this process may use, which a batch system may have limited. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <unistd.h>

/* Not uv_available_parallelism, which Ubuntu 22.04's libuv lacks. */
static inline unsigned cores_available(void)
{
    cpu_set_t cores;
    bool is_known = sched_getaffinity(0, sizeof cores, &cores) == 0;
    return (unsigned)(is_known ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN));
}
