/* Readings from /proc. It needs nothing but libc, because the launcher uses it too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct process_stat {
    bool runnable;
    bool is_copy; /* it has been forked, and has not called exec since */
    pid_t parent;
    int64_t reaped_cpu_ns; /* of the children that it has waited for */
};

struct process_status {
    int64_t resident_kb; /* swapped pages too */
    int64_t peak_kb;
    int64_t stack_kb; /* of the first thread */
    int64_t threads;
};

/* A read-only descriptor for /proc/PID/NAME, or -1. */
int procfs_open(pid_t pid, const char *name);

bool procfs_read_stat(pid_t pid, struct process_stat *stat);
/* From an open "status" file. False once the process has exited. */
bool procfs_read_status(int descriptor, struct process_status *status);
/* From an open "schedstat" file: how long that thread has waited for a core. */
int64_t procfs_read_waited_ns(int descriptor);

/* Each goes through all the threads of a process. */
int64_t procfs_threads_waited_ns(pid_t pid);
bool procfs_any_thread_runnable(pid_t pid);

/* What a copy has written to, and so no longer shares with its parent. It is slow. */
int64_t procfs_unshared_kb(pid_t pid);
/* How many processes the kernel has ended for lack of memory, on the whole machine. */
int64_t procfs_oom_kills(void);

/* Sets the peak resident size back to the present one. */
bool procfs_reset_peak(pid_t pid);
void procfs_each_process(void (*visit)(pid_t pid, void *context), void *context);
