/*
 * The keeper of a bot that may start processes.
 *
 * As a subreaper it inherits every orphan, so nothing leaves the tree below it. When the bot exits,
 * or SIGTERM comes (from the host, or because the host died), it kills its children until it has
 * none, and then ends the way that the bot did.
 */
#include "common/sandbox/launcher/launcher.h"

#include "common/sandbox/procfs.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void kill_if_own_child(pid_t pid, void *context)
{
    (void)context;
    struct process_stat stat;
    if (!procfs_read_stat(pid, &stat) || stat.parent != getpid())
        return;
    /* A child's pid cannot be reused before it is reaped, so neither can the group of that name. */
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
}

static void end_all_children(void)
{
    for (;;) {
        pid_t reaped;
        do {
            reaped = waitpid(-1, NULL, WNOHANG);
        } while (reaped > 0);
        if (reaped < 0)
            return;
        procfs_each_process(kill_if_own_child, NULL);
        waitpid(-1, NULL, 0);
    }
}

/* The bot's wait status, or that of a kill if the end was asked for. */
static int await_end(pid_t bot, const sigset_t *signals)
{
    while (sigwaitinfo(signals, NULL) != SIGTERM) {
        int status;
        for (pid_t reaped; (reaped = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (reaped == bot)
                return status;
        }
    }
    return SIGKILL;
}

static _Noreturn void end_like(int status)
{
    if (WIFSIGNALED(status)) {
        sigset_t none;
        sigemptyset(&none);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(WTERMSIG(status), SIG_DFL);
        kill(getpid(), WTERMSIG(status));
        sigprocmask(SIG_SETMASK, &none, NULL);
    }
    _exit(WEXITSTATUS(status));
}

bool supervise(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    pid_t bot = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 ? fork() : -1;
    if (bot <= 0) {
        /* In a group of its own, so that its `kill 0` does not reach the keeper. */
        setpgid(0, 0);
        sigprocmask(SIG_SETMASK, &before, NULL);
        return bot == 0;
    }

    closefrom(STDIN_FILENO);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGCHLD);
    int status = await_end(bot, &awaited);
    end_all_children();
    end_like(status);
}
