/*
 * Which system calls a bot may make, by seccomp. This program runs during the build, and prints
 * every form of the filter as C: compiling one would be a third of the cost of starting a bot.
 *
 * It is a list of what is allowed, so calls that later kernels add are refused too. Whatever is not
 * listed fails with ENOSYS, which libraries know how to work around. Calls that a bot might try in
 * earnest go to the host (see guard.c), or fail with EPERM where the host cannot be asked.
 *
 * An argument is only ever compared to allow a call. The kernel ignores the upper half of many, so
 * a rule that refused one value could be passed with another.
 */
#include "common/sandbox/launcher/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    API_WITH_NOTIFICATION = 5,
    SEARCH_AS_A_TREE = 2,
};

// clang-format off
static const int harmless_calls[] = {
    /* descriptors that it already has */
    SCMP_SYS(read), SCMP_SYS(readv), SCMP_SYS(pread64), SCMP_SYS(preadv),
    SCMP_SYS(write), SCMP_SYS(writev), SCMP_SYS(pwrite64), SCMP_SYS(pwritev),
    SCMP_SYS(lseek), SCMP_SYS(close), SCMP_SYS(close_range), SCMP_SYS(ftruncate),
    SCMP_SYS(dup), SCMP_SYS(dup2), SCMP_SYS(dup3), SCMP_SYS(pipe), SCMP_SYS(pipe2),
    SCMP_SYS(fsync), SCMP_SYS(fdatasync), SCMP_SYS(fadvise64), SCMP_SYS(flock),
    SCMP_SYS(recvfrom), SCMP_SYS(recvmsg), SCMP_SYS(sendto), SCMP_SYS(sendmsg), SCMP_SYS(shutdown),
    SCMP_SYS(getsockname), SCMP_SYS(getpeername), SCMP_SYS(getsockopt),
    /* waiting */
    SCMP_SYS(poll), SCMP_SYS(ppoll), SCMP_SYS(select), SCMP_SYS(pselect6),
    SCMP_SYS(epoll_create), SCMP_SYS(epoll_create1), SCMP_SYS(epoll_ctl),
    SCMP_SYS(epoll_wait), SCMP_SYS(epoll_pwait), SCMP_SYS(eventfd2),
    SCMP_SYS(futex), SCMP_SYS(nanosleep), SCMP_SYS(clock_nanosleep), SCMP_SYS(pause),
    SCMP_SYS(sched_yield), SCMP_SYS(wait4), SCMP_SYS(waitid), SCMP_SYS(restart_syscall),
    /* paths; Landlock decides which */
    SCMP_SYS(stat), SCMP_SYS(lstat), SCMP_SYS(fstat), SCMP_SYS(newfstatat), SCMP_SYS(statx),
    SCMP_SYS(statfs), SCMP_SYS(fstatfs), SCMP_SYS(access), SCMP_SYS(faccessat),
    SCMP_SYS(faccessat2), SCMP_SYS(readlink), SCMP_SYS(readlinkat), SCMP_SYS(getdents),
    SCMP_SYS(getdents64), SCMP_SYS(getcwd), SCMP_SYS(chdir), SCMP_SYS(fchdir), SCMP_SYS(umask),
    SCMP_SYS(unlink), SCMP_SYS(unlinkat), SCMP_SYS(rmdir),
    /* its own memory */
    SCMP_SYS(brk), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect), SCMP_SYS(msync),
    SCMP_SYS(mincore), SCMP_SYS(membarrier),
    /* its own signals and timers */
    SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn),
    SCMP_SYS(rt_sigpending), SCMP_SYS(rt_sigsuspend), SCMP_SYS(rt_sigtimedwait),
    SCMP_SYS(sigaltstack), SCMP_SYS(alarm), SCMP_SYS(setitimer), SCMP_SYS(getitimer),
    SCMP_SYS(timer_settime), SCMP_SYS(timer_gettime),
    SCMP_SYS(timer_delete), SCMP_SYS(timerfd_create), SCMP_SYS(timerfd_settime),
    /* questions */
    SCMP_SYS(clock_gettime), SCMP_SYS(clock_getres), SCMP_SYS(gettimeofday), SCMP_SYS(time),
    SCMP_SYS(times), SCMP_SYS(getrusage), SCMP_SYS(getrlimit), SCMP_SYS(getrandom),
    SCMP_SYS(getpid), SCMP_SYS(getppid), SCMP_SYS(gettid), SCMP_SYS(getpgrp), SCMP_SYS(getpgid),
    SCMP_SYS(getsid), SCMP_SYS(getuid), SCMP_SYS(geteuid), SCMP_SYS(getgid), SCMP_SYS(getegid),
    SCMP_SYS(getresuid), SCMP_SYS(getresgid), SCMP_SYS(getgroups), SCMP_SYS(capget),
    SCMP_SYS(uname), SCMP_SYS(sysinfo), SCMP_SYS(getcpu), SCMP_SYS(getpriority),
    SCMP_SYS(sched_getaffinity), SCMP_SYS(sched_getparam), SCMP_SYS(sched_getscheduler),
    SCMP_SYS(sched_get_priority_max), SCMP_SYS(sched_get_priority_min),
    /* starting and ending */
    SCMP_SYS(arch_prctl), SCMP_SYS(set_tid_address), SCMP_SYS(set_robust_list), SCMP_SYS(rseq),
    SCMP_SYS(exit), SCMP_SYS(exit_group),
};

/* Allowed, but the host wants to know. */
static const int watched_calls[] = {
    SCMP_SYS(execve), SCMP_SYS(execveat), SCMP_SYS(creat), SCMP_SYS(mkdir), SCMP_SYS(mkdirat),
    SCMP_SYS(symlink), SCMP_SYS(symlinkat), SCMP_SYS(timer_create), SCMP_SYS(setrlimit),
};

static const int forbidden_calls[] = {
    SCMP_SYS(socket),
    SCMP_SYS(tkill), SCMP_SYS(rt_sigqueueinfo), SCMP_SYS(rt_tgsigqueueinfo),
    SCMP_SYS(pidfd_open), SCMP_SYS(pidfd_send_signal),
    SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev),
    SCMP_SYS(truncate), SCMP_SYS(chmod), SCMP_SYS(fchmod), SCMP_SYS(fchmodat),
    SCMP_SYS(chown), SCMP_SYS(fchown), SCMP_SYS(lchown), SCMP_SYS(fchownat),
    SCMP_SYS(utime), SCMP_SYS(utimes), SCMP_SYS(utimensat), SCMP_SYS(futimesat),
    SCMP_SYS(setxattr), SCMP_SYS(lsetxattr), SCMP_SYS(fsetxattr),
    SCMP_SYS(link), SCMP_SYS(linkat),
    SCMP_SYS(memfd_create), SCMP_SYS(shmget),
};
// clang-format on

struct filter {
    scmp_filter_ctx context;
    uint32_t watch;
    uint32_t forbid;
    int failure;
};

static void add_rule(struct filter *filter, uint32_t action, int call,
                     const struct scmp_arg_cmp *condition)
{
    int status =
        seccomp_rule_add_array(filter->context, action, call, condition ? 1 : 0, condition);
    if (status < 0)
        filter->failure = -status;
}

static void add_calls(struct filter *filter, uint32_t action, const int *calls, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_rule(filter, action, calls[i], NULL);
}

static void add_if_masked(struct filter *filter, uint32_t action, int call, unsigned argument,
                          scmp_datum_t mask, scmp_datum_t value)
{
    add_rule(filter, action, call,
             &(struct scmp_arg_cmp){argument, SCMP_CMP_MASKED_EQ, mask, value});
}

static void allow_values(struct filter *filter, int call, unsigned argument, const int *values,
                         size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_if_masked(filter, SCMP_ACT_ALLOW, call, argument, UINT32_MAX, (uint32_t)values[i]);
}

/* Left out: whatever sends signals, enlarges a pipe, changes a file's flags or hides memory. */
static void add_multiplexed_calls(struct filter *filter)
{
    static const int controls[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL,
                                   F_SETFL, F_GETLK,         F_SETLK, F_SETLKW};
    static const int requests[] = {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
    static const int advice[] = {MADV_NORMAL,   MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED,
                                 MADV_DONTNEED, MADV_FREE,   MADV_NOHUGEPAGE, MADV_DONTDUMP};
    static const int settings[] = {PR_SET_NAME, PR_GET_NAME, PR_CAPBSET_READ, PR_GET_DUMPABLE};
    allow_values(filter, SCMP_SYS(fcntl), 1, controls, COUNT_OF(controls));
    allow_values(filter, SCMP_SYS(ioctl), 1, requests, COUNT_OF(requests));
    allow_values(filter, SCMP_SYS(madvise), 2, advice, COUNT_OF(advice));
    allow_values(filter, SCMP_SYS(prctl), 0, settings, COUNT_OF(settings));
}

/* Of its own process only. The host wants to know of a change. */
static void add_limiting(struct filter *filter)
{
    struct scmp_arg_cmp own = {0, SCMP_CMP_MASKED_EQ, UINT32_MAX, 0};
    struct scmp_arg_cmp reads = {2, SCMP_CMP_EQ, 0, 0};
    struct scmp_arg_cmp changes = {2, SCMP_CMP_NE, 0, 0};
    if (seccomp_rule_add(filter->context, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 2, own, reads) < 0 ||
        seccomp_rule_add(filter->context, filter->watch, SCMP_SYS(prlimit64), 2, own, changes) < 0)
        filter->failure = EINVAL;
}

/* Before Landlock's third version, O_RDONLY | O_TRUNC empties any file that its user may write. */
static void add_opening(struct filter *filter, int call, unsigned flags)
{
    static const scmp_datum_t unnamed = O_TMPFILE & ~O_DIRECTORY;
    static const scmp_datum_t judged = unnamed | O_CREAT | O_TRUNC | O_ACCMODE;
    add_if_masked(filter, SCMP_ACT_ALLOW, call, flags, unnamed | O_CREAT | O_TRUNC, 0);
    add_if_masked(filter, filter->watch, call, flags, unnamed | O_CREAT | O_TRUNC, O_CREAT);
    for (scmp_datum_t mode = O_WRONLY; mode <= O_RDWR; mode++) {
        add_if_masked(filter, SCMP_ACT_ALLOW, call, flags, judged, O_TRUNC | mode);
        add_if_masked(filter, filter->watch, call, flags, judged, O_CREAT | O_TRUNC | mode);
    }
}

/* Shared pages can be dropped from the resident size without being lost. */
static void add_mapping(struct filter *filter)
{
    add_if_masked(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 3, MAP_SHARED, 0);
    add_if_masked(filter, filter->watch, SCMP_SYS(mmap), 3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED);
    add_if_masked(filter, filter->forbid, SCMP_SYS(mmap), 3, MAP_SHARED | MAP_ANONYMOUS,
                  MAP_SHARED | MAP_ANONYMOUS);
}

static void add_signalling(struct filter *filter, int call)
{
    scmp_datum_t self = FILTER_OWN_PID;
    add_rule(filter, filter->watch, call, &(struct scmp_arg_cmp){0, SCMP_CMP_EQ, self, 0});
    add_rule(filter, filter->forbid, call, &(struct scmp_arg_cmp){0, SCMP_CMP_NE, self, 0});
}

/* clone3 keeps its flags out of seccomp's sight. It gets ENOSYS, and libc then uses clone. */
static void add_cloning(struct filter *filter, unsigned form)
{
    uint32_t threads = form & FILTER_ALLOWS_THREADS ? SCMP_ACT_ALLOW : filter->forbid;
    uint32_t processes = form & FILTER_ALLOWS_PROCESSES ? SCMP_ACT_ALLOW : filter->forbid;
    add_if_masked(filter, threads, SCMP_SYS(clone), 0, CLONE_THREAD, CLONE_THREAD);
    add_if_masked(filter, processes, SCMP_SYS(clone), 0,
                  CLONE_THREAD | CLONE_PARENT | CLONE_NEWUSER, 0);
    add_rule(filter, processes, SCMP_SYS(fork), NULL);
    add_rule(filter, processes, SCMP_SYS(vfork), NULL);
}

/* Java needs a stream pair as it starts. Unlike a datagram pair, it can reach nothing else. */
static void add_pairing(struct filter *filter, unsigned form)
{
    add_rule(filter, form & FILTER_ALLOWS_PROCESSES ? SCMP_ACT_ALLOW : filter->forbid,
             SCMP_SYS(socketpair), &(struct scmp_arg_cmp){1, SCMP_CMP_EQ, SOCK_STREAM, 0});
    add_rule(filter, filter->forbid, SCMP_SYS(socketpair),
             &(struct scmp_arg_cmp){1, SCMP_CMP_NE, SOCK_STREAM, 0});
}

static bool export_filter(unsigned form, FILE *file)
{
    bool asks_host = form & FILTER_ASKS_HOST;
    struct filter filter = {
        .context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
        .watch = asks_host ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW,
        .forbid = asks_host ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM),
    };
    if (!filter.context)
        return false;
    seccomp_attr_set(filter.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    /* The kernel runs a new filter once for every call that it has, and a list makes that slow. */
    seccomp_attr_set(filter.context, SCMP_FLTATR_CTL_OPTIMIZE, SEARCH_AS_A_TREE);
    add_calls(&filter, SCMP_ACT_ALLOW, harmless_calls, COUNT_OF(harmless_calls));
    add_calls(&filter, filter.watch, watched_calls, COUNT_OF(watched_calls));
    add_calls(&filter, filter.forbid, forbidden_calls, COUNT_OF(forbidden_calls));
    static const int renames[] = {SCMP_SYS(rename), SCMP_SYS(renameat), SCMP_SYS(renameat2)};
    add_calls(&filter, form & FILTER_WATCHES_RENAMES ? filter.watch : SCMP_ACT_ALLOW, renames,
              COUNT_OF(renames));
    add_multiplexed_calls(&filter);
    add_limiting(&filter);
    add_opening(&filter, SCMP_SYS(open), 1);
    add_opening(&filter, SCMP_SYS(openat), 2);
    add_mapping(&filter);
    add_signalling(&filter, SCMP_SYS(kill));
    add_signalling(&filter, SCMP_SYS(tgkill));
    add_cloning(&filter, form);
    add_pairing(&filter, form);

    bool exported = !filter.failure && seccomp_export_bpf(filter.context, fileno(file)) == 0;
    seccomp_release(filter.context);
    return exported;
}

static bool print_filter(unsigned form)
{
    FILE *file = tmpfile();
    if (!file)
        return false;
    bool exported = export_filter(form, file);
    rewind(file);
    unsigned count = 0;
    puts("{.filter = (struct sock_filter[]){");
    for (struct sock_filter step; fread(&step, sizeof step, 1, file) == 1; count++)
        printf("{%u, %u, %u, %uU},\n", step.code, step.jt, step.jf, step.k);
    printf("}, .len = %u},\n", count);
    fclose(file);
    return exported && count > 0;
}

int main(void)
{
    /* The kernel that builds it need not be the one that runs it. */
    bool printed = seccomp_api_set(API_WITH_NOTIFICATION) == 0;
    puts("#include \"common/sandbox/launcher/filter.h\"\n"
         "const struct sock_fprog filters[FILTER_FORMS] = {");
    for (unsigned form = 0; form < FILTER_FORMS; form++)
        printed = printed && print_filter(form);
    puts("};");
    return printed ? 0 : 1;
}
