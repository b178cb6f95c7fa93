/* What a process, or the whole tree below one, has used. All of it is read from the kernel. */
#pragma once

#include "common/base/budget.h"
#include "common/sandbox/process_tree.h"

#include <sys/resource.h>
#include <time.h>

struct meter_totals {
    int64_t cpu_ns;
    int64_t peak_kb;
    int64_t waited_ns; /* for a core */
};

struct meter {
    pid_t pid;
    bool whole_tree;
    struct process_tree tree;
    clockid_t clock;
    int status_file; /* held open, which also keeps Landlock's rule on /proc/PID alive */
    int schedstat_file;
    int64_t stack_kb;
    int64_t threads;
    int64_t resident_kb;
    int64_t last_waited_ns;
    int64_t memory_read_at_cpu_ns;
    struct meter_totals totals;
    struct meter_totals baseline;
    int64_t sampled_at_ns;
    int64_t ran_after_ns; /* it has certainly had a core since then */
};

/* False with errno set. Call meter_close either way. */
bool meter_open(struct meter *meter, pid_t pid, bool whole_tree);
void meter_close(struct meter *meter);

void meter_sample(struct meter *meter);
/* The same, but the memory is read only if it could have grown by over `spare_kb` meanwhile. */
void meter_glance(struct meter *meter, int64_t spare_kb);
/* Nothing that was used until now counts. */
void meter_zero(struct meter *meter);
/* Adds what the kernel reports of a process that was reaped. */
void meter_add_remains(struct meter *meter, const struct rusage *remains);

/* As of the last sample. */
struct usage meter_usage(const struct meter *meter);
/* The finished waits for a core, in all. */
int64_t meter_waited_ns(struct meter *meter);
/* The kernel counts a wait only when it ends. This is the most that an open one has lasted. */
int64_t meter_open_wait_ns(struct meter *meter);
