/*
 * Decisions rest on a call's number and registers alone. Memory that an argument points to could be
 * changed between our look and the kernel's.
 */
#include "common/sandbox/guard.h"

#include "common/sandbox/renaming.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

enum attempt {
    ATTEMPT_SOCKET,
    ATTEMPT_PROCESS,
    ATTEMPT_THREAD,
    ATTEMPT_SIGNAL,
    ATTEMPT_SHARED_MEMORY,
    ATTEMPT_FILE_CHANGE,
    ATTEMPT_NONE,
};

static const char *const attempt_texts[] = {
    [ATTEMPT_SOCKET] = "open a socket",
    [ATTEMPT_PROCESS] = "start a process",
    [ATTEMPT_THREAD] = "start a thread",
    [ATTEMPT_SIGNAL] = "signal or inspect another process",
    [ATTEMPT_SHARED_MEMORY] = "make shared memory",
    [ATTEMPT_FILE_CHANGE] =
        "make a hard link, or change a file's size, mode, owner or times by its name",
};

static enum attempt classify(const struct guard *guard, const struct seccomp_data *call)
{
    bool maps_for_reading = !(call->args[2] & PROT_WRITE) && !(call->args[3] & MAP_ANONYMOUS);
    switch (call->nr) {
    case SCMP_SYS(open):
    case SCMP_SYS(openat):
    case SCMP_SYS(creat):
    case SCMP_SYS(mkdir):
    case SCMP_SYS(mkdirat):
    case SCMP_SYS(symlink):
    case SCMP_SYS(symlinkat):
        return ATTEMPT_NONE;
    case SCMP_SYS(execve):
    case SCMP_SYS(execveat):
        return guard->may_exec ? ATTEMPT_NONE : ATTEMPT_PROCESS;
    case SCMP_SYS(mmap):
        return maps_for_reading ? ATTEMPT_NONE : ATTEMPT_SHARED_MEMORY;
    case SCMP_SYS(memfd_create):
    case SCMP_SYS(shmget):
        return ATTEMPT_SHARED_MEMORY;
    case SCMP_SYS(socket):
    case SCMP_SYS(socketpair):
        return ATTEMPT_SOCKET;
    case SCMP_SYS(clone):
        return call->args[0] & CLONE_THREAD ? ATTEMPT_THREAD : ATTEMPT_PROCESS;
    case SCMP_SYS(fork):
    case SCMP_SYS(vfork):
        return ATTEMPT_PROCESS;
    case SCMP_SYS(kill):
    case SCMP_SYS(tkill):
    case SCMP_SYS(tgkill):
    case SCMP_SYS(rt_sigqueueinfo):
    case SCMP_SYS(rt_tgsigqueueinfo):
    case SCMP_SYS(pidfd_open):
    case SCMP_SYS(pidfd_send_signal):
    case SCMP_SYS(ptrace):
    case SCMP_SYS(process_vm_readv):
    case SCMP_SYS(process_vm_writev):
        return ATTEMPT_SIGNAL;
    default:
        return ATTEMPT_FILE_CHANGE;
    }
}

static bool is_exec(int call)
{
    return call == SCMP_SYS(execve) || call == SCMP_SYS(execveat);
}

/* Java's file library makes one as it loads. Its ends can reach only each other. */
static bool is_stream_pair(const struct seccomp_data *call)
{
    return call->nr == SCMP_SYS(socketpair) && call->args[1] == SOCK_STREAM;
}

static bool could_signal_itself(const struct guard *guard, const struct seccomp_data *call)
{
    switch (call->nr) {
    case SCMP_SYS(kill):
    case SCMP_SYS(tgkill):
        return call->args[0] == (uint64_t)guard->pid;
    case SCMP_SYS(timer_create):
    case SCMP_SYS(setrlimit):
    case SCMP_SYS(prlimit64):
        return true;
    default:
        return false;
    }
}

static bool allows(struct guard *guard, const struct seccomp_data *call)
{
    if (could_signal_itself(guard, call)) {
        guard->may_signal_itself |= guard->is_sealed;
        return true;
    }
    enum attempt attempt = classify(guard, call);
    if (attempt == ATTEMPT_NONE && is_exec(call->nr))
        guard->before_exec(guard);
    else if (attempt == ATTEMPT_NONE && call->nr != SCMP_SYS(mmap))
        guard->used_scratch = true;
    if (attempt == ATTEMPT_NONE)
        return true;
    /* An interpreter needs helpers and threads while it starts, but none of the rest. */
    if (!guard->is_sealed)
        return attempt == ATTEMPT_PROCESS || attempt == ATTEMPT_THREAD ||
               attempt == ATTEMPT_SHARED_MEMORY || is_stream_pair(call);
    guard->attempts |= 1U << attempt;
    return false;
}

bool guard_answer(struct guard *guard, int listener)
{
    /* Receiving blocks when nothing waits, whatever the descriptor's flags. */
    struct pollfd waiting = {.fd = listener, .events = POLLIN};
    if (poll(&waiting, 1, 0) <= 0 || !(waiting.revents & POLLIN))
        return !(waiting.revents & POLLHUP);

    struct seccomp_notif question = {0};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0)
        return true;
    struct seccomp_notif_resp answer = {.id = question.id};
    bool goes_on = is_rename(&question.data)
                       ? !rename_in_scratch(&question, guard->scratch, &answer.error)
                       : allows(guard, &question.data);
    if (goes_on)
        answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else if (!is_rename(&question.data))
        answer.error = -EPERM;
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    return true;
}

void guard_explain(const struct guard *guard, struct buffer *out)
{
    if (!guard->attempts)
        return;
    buffer_append_text(out, "\nIt tried to ");
    const char *separator = "";
    for (unsigned attempt = 0; attempt < ATTEMPT_NONE; attempt++) {
        if (guard->attempts >> attempt & 1) {
            buffer_printf(out, "%s%s", separator, attempt_texts[attempt]);
            separator = " and to ";
        }
    }
    bool only_threads = guard->attempts == 1U << ATTEMPT_THREAD;
    buffer_printf(out, ", which the sandbox forbids. For a bot that you trust, %s.",
                  only_threads ? "--allow-threads or --no-sandbox allows it"
                               : "--no-sandbox allows it");
}
