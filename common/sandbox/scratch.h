/* The one folder in which a bot may write. */
#pragma once

#include "common/sandbox/incident.h"

#include <sys/types.h>

enum {
    SCRATCH_MAX_MB = 32,
    SCRATCH_MAX_FILES = 500,
};

/* Counts the folder, and the deleted files that process `pid` holds open. */
bool scratch_is_over_limit(const char *folder, pid_t pid, struct incident *incident);
/* Whether its disk now has less room than a bot is promised. */
bool scratch_is_short_of_room(const char *folder);
/* Looks for deleted files that only a mapping keeps on the disk. It is slower. */
bool scratch_is_evaded(const char *folder, pid_t pid, struct incident *incident);
