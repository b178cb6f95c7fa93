/* Replaces what a process inherits from the user's shell, so that none of it can change a game. */
#include "common/sandbox/launcher/launcher.h"

#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

enum {
    MOST_OPEN_FILES = 256,
    TOOL_CPU_SECONDS = 60,
    TOOL_MEMORY_MB = 2048,
    TOOL_STACK_MB = 64,
};

static rlim_t due_of(const struct launch *launch, int resource)
{
    switch (resource) {
    case RLIMIT_CORE:
        return 0;
    case RLIMIT_NOFILE:
        return MOST_OPEN_FILES;
    case RLIMIT_FSIZE:
        return launch->confined ? (rlim_t)launch->file_limit_bytes : RLIM_INFINITY;
    case RLIMIT_CPU:
        return launch->is_tool ? TOOL_CPU_SECONDS : RLIM_INFINITY;
    case RLIMIT_DATA:
        return launch->is_tool ? (rlim_t)TOOL_MEMORY_MB << 20 : RLIM_INFINITY;
    case RLIMIT_STACK:
        if (launch->is_tool)
            return (rlim_t)TOOL_STACK_MB << 20;
        return launch->stack_bytes > 0 ? (rlim_t)launch->stack_bytes : RLIM_INFINITY;
    default:
        return RLIM_INFINITY;
    }
}

static bool set_limit(int resource, rlim_t value)
{
    return setrlimit(resource, &(struct rlimit){value, value}) == 0;
}

bool set_limits(const struct launch *launch, uint32_t *short_limits)
{
    static const int resources[] = {
        RLIMIT_AS,    RLIMIT_CORE,   RLIMIT_CPU,        RLIMIT_DATA,  RLIMIT_FSIZE,
        RLIMIT_NPROC, RLIMIT_NOFILE, RLIMIT_SIGPENDING, RLIMIT_STACK,
    };
    *short_limits = 0;
    for (size_t i = 0; i < sizeof resources / sizeof resources[0]; i++) {
        int resource = resources[i];
        /* A trusted bot may dump core, and open as many files as its user. */
        bool is_users = !launch->confined && (resource == RLIMIT_CORE || resource == RLIMIT_NOFILE);
        if (is_users || set_limit(resource, due_of(launch, resource)))
            continue;
        struct rlimit inherited;
        if (getrlimit(resource, &inherited) != 0 || !set_limit(resource, inherited.rlim_max))
            return false;
        *short_limits |= 1U << resource;
    }
    return true;
}

void set_conditions(const struct launch *launch)
{
    /* Where a container forbids it, the host has warned. */
    if (personality(LAUNCH_PERSONALITY) < 0)
        personality(PER_LINUX);
    /* With huge pages, the same bot would weigh more on one machine than on another. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    if (launch->confined)
        umask(S_IWGRP | S_IWOTH);
}
