/* Starts a bot's process through the launcher. */
#pragma once

#include "common/sandbox/host.h"
#include "common/sandbox/prepared_entry.h"

#include <sys/types.h>

struct spawn_request {
    const struct host *host;
    const struct entry *entry;
    const struct entry *const *rivals; /* ends with NULL; may be NULL */
    const char *scratch;               /* may be NULL */
    const struct budget *budget;
};

/* Our ends of its channels, non-blocking. The caller closes them and reaps the process. */
struct spawned {
    pid_t pid;
    bool is_supervised; /* `pid` is a keeper, with the bot below it; end it with SIGTERM */
    int socket;
    int log;
    int reports;
    int exit_watch; /* readable once the process has exited */
};

bool spawn_bot(const struct spawn_request *request, struct spawned *spawned, struct error *err);
/* False if none is waiting. Sets *listener to the attached descriptor, or to -1. */
bool spawn_read_report(int reports, struct launch_report *report, int *listener);
void spawn_kill(const struct spawned *spawned);
