#include "common/sandbox/meter.h"

#include "common/sandbox/procfs.h"

#include <errno.h>
#include <linux/kcmp.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <uv.h>

/* Touching memory costs CPU. This is 100 GB a second, which no core comes near. */
static const int64_t LEAST_NS_PER_KB = 10;

static void raise_to(int64_t *total, int64_t reading)
{
    if (reading > *total)
        *total = reading;
}

bool meter_open(struct meter *meter, pid_t pid, bool whole_tree)
{
    *meter = (struct meter){
        .pid = pid,
        .whole_tree = whole_tree,
        .tree = {.root = pid},
        .sampled_at_ns = (int64_t)uv_hrtime(),
        .schedstat_file = procfs_open(pid, "schedstat"),
    };
    meter->ran_after_ns = meter->sampled_at_ns;
    meter->status_file = procfs_open(pid, "status");
    if (meter->status_file < 0)
        return false;
    errno = clock_getcpuclockid(pid, &meter->clock);
    return errno == 0;
}

void meter_close(struct meter *meter)
{
    if (meter->status_file >= 0)
        close(meter->status_file);
    if (meter->schedstat_file >= 0)
        close(meter->schedstat_file);
    meter->status_file = -1;
    meter->schedstat_file = -1;
    process_tree_free(&meter->tree);
}

static int64_t read_clock_ns(clockid_t clock)
{
    struct timespec time;
    return clock_gettime(clock, &time) == 0 ? time.tv_sec * NS_PER_SECOND + time.tv_nsec : 0;
}

static void sample_process(struct meter *meter, int64_t spare_kb)
{
    struct process_status status;
    raise_to(&meter->totals.cpu_ns, read_clock_ns(meter->clock));
    if (meter->totals.cpu_ns - meter->memory_read_at_cpu_ns < spare_kb * LEAST_NS_PER_KB ||
        !procfs_read_status(meter->status_file, &status))
        return;
    meter->memory_read_at_cpu_ns = meter->totals.cpu_ns;
    meter->threads = status.threads;
    meter->stack_kb = status.stack_kb;
    meter->resident_kb = status.resident_kb;
    raise_to(&meter->totals.peak_kb, status.peak_kb);
    raise_to(&meter->totals.peak_kb, status.resident_kb);
}

static int64_t reaped_cpu_ns(pid_t pid)
{
    struct process_stat stat;
    return procfs_read_stat(pid, &stat) ? stat.reaped_cpu_ns : 0;
}

/* A fork's resident size repeats its parent's, and a vfork has no memory of its own at all. */
static void add_memory(struct meter *meter, pid_t pid, const struct process_stat *stat)
{
    struct process_status status;
    int file = procfs_open(pid, "status");
    if (file < 0)
        return;
    bool borrows = stat->is_copy && syscall(SYS_kcmp, pid, stat->parent, KCMP_VM, 0, 0) == 0;
    if (!borrows && procfs_read_status(file, &status)) {
        meter->resident_kb += stat->is_copy ? procfs_unshared_kb(pid) : status.resident_kb;
        raise_to(&meter->totals.peak_kb, status.peak_kb);
    }
    close(file);
}

/* Parents are read first, so a child that is reaped meanwhile is missed once, not counted twice. */
static void sample_tree(struct meter *meter)
{
    process_tree_refresh(&meter->tree);
    int64_t cpu_ns = reaped_cpu_ns(meter->pid);
    meter->resident_kb = 0;
    for (size_t i = 0; i < meter->tree.count; i++) {
        pid_t pid = meter->tree.members[i];
        clockid_t clock;
        struct process_stat stat;
        if (!procfs_read_stat(pid, &stat))
            continue;
        cpu_ns += stat.reaped_cpu_ns;
        if (clock_getcpuclockid(pid, &clock) == 0)
            cpu_ns += read_clock_ns(clock);
        add_memory(meter, pid, &stat);
    }
    raise_to(&meter->totals.cpu_ns, cpu_ns);
    raise_to(&meter->totals.peak_kb, meter->resident_kb);
}

void meter_glance(struct meter *meter, int64_t spare_kb)
{
    int64_t cpu_before_ns = meter->totals.cpu_ns;
    if (meter->whole_tree)
        sample_tree(meter);
    else
        sample_process(meter, spare_kb);
    if (meter->totals.cpu_ns > cpu_before_ns)
        meter->ran_after_ns = meter->sampled_at_ns;
    meter->sampled_at_ns = (int64_t)uv_hrtime();
}

void meter_sample(struct meter *meter)
{
    meter_glance(meter, 0);
}

void meter_zero(struct meter *meter)
{
    meter->tree.next_search_ns = 0;
    meter_sample(meter);
    /* Otherwise a peak from loading would be the bot's to fill for free. */
    bool reset = meter->whole_tree || procfs_reset_peak(meter->pid);
    for (size_t i = 0; i < meter->tree.count; i++)
        reset = procfs_reset_peak(meter->tree.members[i]) && reset;
    if (reset)
        meter->totals.peak_kb = meter->resident_kb;
    meter_waited_ns(meter);
    meter->baseline = meter->totals;
}

static int64_t own_peak_kb(void)
{
    struct process_status status = {0};
    int file = procfs_open(getpid(), "status");
    if (file < 0)
        return INT64_MAX;
    procfs_read_status(file, &status);
    close(file);
    return status.peak_kb;
}

void meter_add_remains(struct meter *meter, const struct rusage *remains)
{
    /* A child inherits its parent's peak, so the figure is the bot's only if it is above ours. */
    if (remains->ru_maxrss > meter->totals.peak_kb &&
        remains->ru_maxrss > own_peak_kb() + KB_PER_MB)
        meter->totals.peak_kb = remains->ru_maxrss;
}

struct usage meter_usage(const struct meter *meter)
{
    int64_t cpu_ns = 0;
    raise_to(&cpu_ns, meter->totals.cpu_ns - meter->baseline.cpu_ns);
    return (struct usage){
        .cpu_ms = cpu_ns / NS_PER_MS,
        .memory_kb = meter->totals.peak_kb - meter->baseline.peak_kb,
    };
}

int64_t meter_waited_ns(struct meter *meter)
{
    int64_t waited_ns = 0;
    if (meter->whole_tree) {
        for (size_t i = 0; i < meter->tree.count; i++)
            waited_ns += procfs_threads_waited_ns(meter->tree.members[i]);
    } else if (meter->threads > 1) {
        waited_ns = procfs_threads_waited_ns(meter->pid);
    } else {
        waited_ns = procfs_read_waited_ns(meter->schedstat_file);
    }
    /* A thread takes its figure with it when it ends, so only the rises are added up. */
    if (waited_ns > meter->last_waited_ns)
        meter->totals.waited_ns += waited_ns - meter->last_waited_ns;
    meter->last_waited_ns = waited_ns;
    return meter->totals.waited_ns - meter->baseline.waited_ns;
}

int64_t meter_open_wait_ns(struct meter *meter)
{
    bool runnable = !meter->whole_tree && procfs_any_thread_runnable(meter->pid);
    for (size_t i = 0; i < meter->tree.count && !runnable; i++)
        runnable = procfs_any_thread_runnable(meter->tree.members[i]);
    return runnable ? (int64_t)uv_hrtime() - meter->ran_after_ns : 0;
}
