/* The parts of referee-launch. Each returns false with errno set. */
#pragma once

#include "common/sandbox/launcher/report.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct path_list {
    const char **items;
    size_t count;
};

struct launch {
    pid_t parent;
    const char *folder;
    const char *scratch;
    struct path_list readable;
    struct path_list hidden;
    bool reads_folder;
    bool confined;
    long file_limit_bytes;
    long stack_bytes; /* 0 for no limit */
    int landlock_abi;
    enum launch_seccomp seccomp;
    bool allow_threads;
    bool allow_processes;
    bool supervise;
    bool keeps_terminal;
    bool is_tool;            /* such as a compiler, which the host waits for and does not meter */
    bool keeps_surroundings; /* a tool's: the working folder, the environment and lower limits */
    char **command;
};

/* Sets a bit for each RLIMIT_ that an inherited hard limit keeps lower than is due. */
bool set_limits(const struct launch *launch, uint32_t *short_limits);
void set_conditions(const struct launch *launch);
bool restrict_files(const struct launch *launch);
/* Sets *listener to the descriptor on which the host is asked, or to -1. */
bool restrict_calls(const struct launch *launch, int *listener);
/* Forks. Only the child returns: the parent stays to end all that the child starts. */
bool supervise(void);
