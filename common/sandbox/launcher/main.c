/*
 * referee-launch: the process that confines itself and then becomes a bot.
 *
 * The host starts it with posix_spawn, which cannot do any of this itself. It ties its life to the
 * host's, gives up every privilege, takes on the Landlock rules and the seccomp filter, reports to
 * the host, and execs. If a step fails it reports that instead, and the bot never runs.
 */
#include "common/sandbox/launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    TOOL_NEEDS = 1 << RLIMIT_CPU | 1 << RLIMIT_DATA | 1 << RLIMIT_FSIZE,
};

static bool send_report(struct launch_report *report, int descriptor)
{
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof descriptor)];
    } control = {0};
    struct iovec body = {.iov_base = report, .iov_len = sizeof *report};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1};
    if (descriptor >= 0) {
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(sizeof descriptor);
        memcpy(CMSG_DATA(&control.header), &descriptor, sizeof descriptor);
    }
    return sendmsg(LAUNCH_REPORT_DESCRIPTOR, &message, MSG_NOSIGNAL) >= 0;
}

static _Noreturn void give_up(enum launch_news news, const char *step)
{
    struct launch_report report = {.news = news, .error_number = errno};
    snprintf(report.step, sizeof report.step, "%s", step);
    if (!send_report(&report, -1))
        fprintf(stderr, "referee-launch: %s: %s\n", step, strerror(report.error_number));
    _exit(LAUNCH_FAILED_STATUS);
}

static void require(bool done, const char *step)
{
    if (!done)
        give_up(LAUNCH_SETUP_FAILED, step);
}

static _Noreturn void probe(void)
{
    int listener;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    struct launch trial = {.seccomp = LAUNCH_SECCOMP_WATCHED};
    while (trial.seccomp != LAUNCH_SECCOMP_OFF && !restrict_calls(&trial, &listener)) {
        if (errno == EBUSY)
            _exit(LAUNCH_PROBE_LISTENER_TAKEN);
        trial.seccomp--;
    }
    _exit(LAUNCH_PROBE_STATUS + (int)trial.seccomp);
}

static void apply_option(struct launch *launch, int option, const char *value)
{
    long number = value ? strtol(value, NULL, 10) : 0;
    switch (option) {
    case 'p':
        launch->parent = (pid_t)number;
        break;
    case 'f':
        launch->folder = value;
        break;
    case 'F':
        launch->reads_folder = true;
        break;
    case 'w':
        launch->scratch = value;
        break;
    case 'r':
        launch->readable.items[launch->readable.count++] = value;
        break;
    case 'h':
        launch->hidden.items[launch->hidden.count++] = value;
        break;
    case 'c':
        launch->confined = true;
        launch->file_limit_bytes = number;
        break;
    case 'a':
        launch->stack_bytes = number;
        break;
    case 'l':
        launch->landlock_abi = (int)number;
        break;
    case 's':
        launch->seccomp = (enum launch_seccomp)number;
        break;
    case 't':
        launch->allow_threads = true;
        break;
    case 'P':
        launch->allow_processes = true;
        break;
    case 'S':
        launch->supervise = true;
        break;
    case 'T':
        launch->is_tool = true;
        break;
    case 'K':
        launch->keeps_surroundings = true;
        break;
    case 'k':
        launch->keeps_terminal = true;
        break;
    case 'q':
        probe();
    default:
        _exit(LAUNCH_FAILED_STATUS);
    }
}

static void parse_arguments(int argc, char **argv, struct launch *launch)
{
    static const struct option options[] = {
        {"parent", required_argument, NULL, 'p'},
        {"folder", required_argument, NULL, 'f'},
        {"read-folder", no_argument, NULL, 'F'},
        {"scratch", required_argument, NULL, 'w'},
        {"read", required_argument, NULL, 'r'},
        {"hide", required_argument, NULL, 'h'},
        {"confine", required_argument, NULL, 'c'},
        {"stack", required_argument, NULL, 'a'},
        {"landlock", required_argument, NULL, 'l'},
        {"seccomp", required_argument, NULL, 's'},
        {"allow-threads", no_argument, NULL, 't'},
        {"allow-processes", no_argument, NULL, 'P'},
        {"supervise", no_argument, NULL, 'S'},
        {"tool", no_argument, NULL, 'T'},
        {"keep-surroundings", no_argument, NULL, 'K'},
        {"keep-terminal", no_argument, NULL, 'k'},
        {"probe", no_argument, NULL, 'q'},
        {0},
    };
    launch->readable.items = calloc((size_t)argc, sizeof(char *));
    launch->hidden.items = calloc((size_t)argc, sizeof(char *));
    if (!launch->readable.items || !launch->hidden.items)
        give_up(LAUNCH_SETUP_FAILED, "allocate memory");
    for (int option; (option = getopt_long(argc, argv, "+", options, NULL)) != -1;)
        apply_option(launch, option, optarg);
    launch->command = argv + optind;
    if (!launch->folder || !launch->command[0]) {
        fputs("referee-launch is started by referee and player, not by hand\n", stderr);
        _exit(LAUNCH_FAILED_STATUS);
    }
}

static bool die_with(pid_t parent, int signal_number)
{
    return prctl(PR_SET_PDEATHSIG, signal_number) == 0 && getppid() == parent;
}

/* Root keeps only the right to read, so that it can run entries that belong to their authors. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[2] = {0};
    if (syscall(SYS_capget, &header, held) != 0)
        return false;
    uint32_t kept = held[0].permitted & CAP_TO_MASK(CAP_DAC_READ_SEARCH);
    /* Root's exec would seem to regain the others, and that turns random addresses back on. */
    for (int capability = 0; prctl(PR_CAPBSET_READ, capability) >= 0; capability++) {
        if (capability != CAP_DAC_READ_SEARCH && prctl(PR_CAPBSET_DROP, capability) != 0)
            break;
    }
    struct __user_cap_data_struct wanted[2] = {{.effective = kept, .permitted = kept}};
    return syscall(SYS_capset, &header, wanted) == 0;
}

/* Should the machine run out of memory, a bot is to go before the referee does. */
static void volunteer_for_oom_killer(void)
{
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

static int confine(const struct launch *launch)
{
    int listener = -1;
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "set no-new-privileges");
    require(launch->landlock_abi == 0 || restrict_files(launch), "apply Landlock");
    require(drop_capabilities(), "drop capabilities");
    require(launch->seccomp == LAUNCH_SECCOMP_OFF || restrict_calls(launch, &listener),
            "apply seccomp");
    return listener;
}

/* Descriptors that the host's own parent left open must not reach the bot. */
static void close_inherited_descriptors(const struct launch *launch)
{
    closefrom((launch->keeps_terminal ? LAUNCH_SCREEN_DESCRIPTOR : LAUNCH_REPORT_DESCRIPTOR) + 1);
    require(fcntl(LAUNCH_REPORT_DESCRIPTOR, F_SETFD, FD_CLOEXEC) == 0, "reach the host");
}

/* Variables such as CPATH would change what is compiled. */
static bool keep_only_path(void)
{
    const char *path = getenv("PATH");
    return clearenv() == 0 && (!path || setenv("PATH", path, 1) == 0);
}

/* A stranger's source can make a compiler read any file, or use any amount of memory. */
static _Noreturn void run_tool(const struct launch *launch)
{
    closefrom(LAUNCH_REPORT_DESCRIPTOR);
    require(die_with(launch->parent, SIGKILL), "follow the host");
    require(launch->keeps_surroundings ||
                (chdir(launch->folder) == 0 && (!launch->confined || keep_only_path())),
            "enter the work folder");
    require(setenv("TMPDIR", launch->folder, 1) == 0, "set TMPDIR");
    uint32_t short_limits;
    require(set_limits(launch, &short_limits), "set resource limits");
    /* A compiler that ran short would have its failure laid on the source. */
    errno = EPERM;
    require(launch->keeps_surroundings || !(short_limits & TOOL_NEEDS),
            "raise the shell's hard limits on CPU, memory and file size (see ulimit -Ha)");
    set_conditions(launch);
    if (launch->confined)
        confine(launch);
    execvp(launch->command[0], launch->command);
    give_up(LAUNCH_EXEC_FAILED, launch->command[0]);
}

int main(int argc, char **argv)
{
    static struct launch launch;
    parse_arguments(argc, argv, &launch);
    if (launch.is_tool)
        run_tool(&launch);
    close_inherited_descriptors(&launch);
    require(die_with(launch.parent, launch.supervise ? SIGTERM : SIGKILL), "follow the host");
    require(chdir(launch.folder) == 0, "enter the bot's folder");
    if (launch.supervise) {
        pid_t supervisor = getpid();
        require(supervise() && die_with(supervisor, SIGKILL), "start a process");
    }

    uint32_t short_limits;
    require(set_limits(&launch, &short_limits), "set resource limits");
    set_conditions(&launch);
    volunteer_for_oom_killer();
    int listener = launch.confined ? confine(&launch) : -1;

    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    struct launch_report report = {
        .news = LAUNCH_CONFINED,
        .cpu_ns = used.tv_sec * INT64_C(1000000000) + used.tv_nsec,
        .short_limits = short_limits,
    };
    require(send_report(&report, listener), "reach the host");
    if (listener >= 0)
        close(listener);
    execv(launch.command[0], launch.command);
    give_up(LAUNCH_EXEC_FAILED, launch.command[0]);
}
