#include "common/sandbox/procfs.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PATH_SIZE = 64,
    /* Counted from the state, which follows the command's name. */
    STAT_PARENT = 1,
    STAT_FLAGS = 6,
    STAT_CHILDREN_USER_TICKS = 13,
    STAT_CHILDREN_SYSTEM_TICKS = 14,
    FLAG_FORKED_WITHOUT_EXEC = 0x40,
};

static int open_with(pid_t pid, const char *name, int flags)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return open(path, flags | O_CLOEXEC);
}

int procfs_open(pid_t pid, const char *name)
{
    return open_with(pid, name, O_RDONLY);
}

static bool read_text(int descriptor, char *text, size_t size)
{
    ssize_t length = descriptor < 0 ? -1 : pread(descriptor, text, size - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool procfs_read_stat(pid_t pid, struct process_stat *stat)
{
    char text[1024];
    int descriptor = procfs_open(pid, "stat");
    if (descriptor < 0)
        return false;
    read_text(descriptor, text, sizeof text);
    close(descriptor);

    /* The name is the bot's to choose, and may hold brackets and spaces. */
    char *cursor = strrchr(text, ')');
    if (!cursor || strlen(cursor) < 4)
        return false;
    stat->runnable = cursor[2] == 'R';
    cursor += 3;
    long long fields[STAT_CHILDREN_SYSTEM_TICKS + 1];
    for (int i = STAT_PARENT; i <= STAT_CHILDREN_SYSTEM_TICKS; i++)
        fields[i] = strtoll(cursor, &cursor, 10);
    long long ticks = fields[STAT_CHILDREN_USER_TICKS] + fields[STAT_CHILDREN_SYSTEM_TICKS];
    stat->is_copy = fields[STAT_FLAGS] & FLAG_FORKED_WITHOUT_EXEC;
    stat->parent = (pid_t)fields[STAT_PARENT];
    stat->reaped_cpu_ns = ticks * (1000000000 / sysconf(_SC_CLK_TCK));
    return true;
}

/* The label starts with a newline, which the kernel escapes in the process's name. */
static int64_t number_after(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

bool procfs_read_status(int descriptor, struct process_status *status)
{
    char text[8192];
    read_text(descriptor, text, sizeof text);
    status->peak_kb = number_after(text, "\nVmHWM:");
    status->resident_kb = number_after(text, "\nVmRSS:") + number_after(text, "\nVmSwap:");
    status->stack_kb = number_after(text, "\nVmStk:");
    status->threads = number_after(text, "\nThreads:");
    return status->peak_kb > 0;
}

int64_t procfs_read_waited_ns(int descriptor)
{
    char text[96];
    read_text(descriptor, text, sizeof text);
    return number_after(text, " ");
}

static int64_t read_number_and_close(int descriptor, const char *label)
{
    char text[8192];
    read_text(descriptor, text, sizeof text);
    if (descriptor >= 0)
        close(descriptor);
    return number_after(text, label);
}

int64_t procfs_unshared_kb(pid_t pid)
{
    return read_number_and_close(procfs_open(pid, "smaps_rollup"), "\nPrivate_Dirty:");
}

int64_t procfs_oom_kills(void)
{
    return read_number_and_close(open("/proc/vmstat", O_RDONLY | O_CLOEXEC), "\noom_kill ");
}

static void each_number_in(const char *folder, void (*visit)(pid_t, void *), void *context)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *item; (item = readdir(listing));) {
        pid_t pid = (pid_t)strtol(item->d_name, NULL, 10);
        if (pid > 0)
            visit(pid, context);
    }
    closedir(listing);
}

static void each_thread(pid_t pid, void (*visit)(pid_t, void *), void *context)
{
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "/proc/%d/task", pid);
    each_number_in(folder, visit, context);
}

static void add_waited(pid_t thread, void *total_ns)
{
    *(int64_t *)total_ns += read_number_and_close(procfs_open(thread, "schedstat"), " ");
}

int64_t procfs_threads_waited_ns(pid_t pid)
{
    int64_t total_ns = 0;
    each_thread(pid, add_waited, &total_ns);
    return total_ns;
}

static void note_runnable(pid_t thread, void *found)
{
    struct process_stat stat;
    if (procfs_read_stat(thread, &stat) && stat.runnable)
        *(bool *)found = true;
}

bool procfs_any_thread_runnable(pid_t pid)
{
    bool found = false;
    each_thread(pid, note_runnable, &found);
    return found;
}

bool procfs_reset_peak(pid_t pid)
{
    int descriptor = open_with(pid, "clear_refs", O_WRONLY);
    if (descriptor < 0)
        return false;
    bool reset = write(descriptor, "5", 1) == 1;
    close(descriptor);
    return reset;
}

void procfs_each_process(void (*visit)(pid_t pid, void *context), void *context)
{
    each_number_in("/proc", visit, context);
}
