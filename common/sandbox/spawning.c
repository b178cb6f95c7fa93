#include "common/sandbox/spawning.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/sandbox/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OURS,
    THEIRS,
};

enum {
    LEAST_FINITE_STACK_KB = 1024 * KB_PER_MB,
};

struct channels {
    int socket[2];
    int log[2];
    int reports[2];
};

static void add_option(struct string_list *command, const char *name, const char *value)
{
    string_list_adopt(command, alloc_printf("--%s=%s", name, value));
}

static void add_number(struct string_list *command, const char *name, long value)
{
    string_list_adopt(command, alloc_printf("--%s=%ld", name, value));
}

/* A rival that holds this entry, or lies within it, is as much this entry as the rival. */
static void hide_from(const struct entry *entry, const char *path, struct string_list *command)
{
    if (path && !path_is_within(entry->code, path) && !path_is_within(path, entry->source))
        add_option(command, "hide", path);
}

static bool holds_programs(const char *folder)
{
    static const char *const places[] = {
        "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/lib",
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (path_is_within(folder, places[i]) || path_is_within(places[i], folder))
            return true;
    }
    return strcmp(folder, "/usr/share") == 0;
}

/* Every bot may read /usr, where a container often keeps its work, as in /usr/src/app. */
static void hide_neighbours(const struct entry *entry, struct string_list *command)
{
    AUTO_FREE char *around = path_parent(entry->source);
    if (path_is_within(around, "/usr") && !holds_programs(around))
        add_option(command, "hide", around);
}

static bool runs_beside_others(const struct entry *entry)
{
    return path_is_within(entry->source, entry->folder) &&
           strcmp(entry->source, entry->folder) != 0;
}

static void add_file_rules(const struct spawn_request *request, struct string_list *command)
{
    const struct entry *entry = request->entry;
    const struct host *host = request->host;
    add_number(command, "landlock", host->landlock_abi);
    for (size_t i = 0; i < entry->readable.count; i++)
        add_option(command, "read", entry->readable.items[i]);
    for (size_t i = 0; i < host->hidden.count; i++)
        add_option(command, "hide", host->hidden.items[i]);
    if (host->workspace.path)
        add_option(command, "hide", host->workspace.path);
    if (request->scratch)
        add_option(command, "scratch", request->scratch);
    if (!entry->folder)
        return;
    hide_neighbours(entry, command);
    if (!runs_beside_others(entry) || entry->reads_around)
        string_list_add(command, "--read-folder");
    else
        add_option(command, "read", entry->source);
    for (const struct entry *const *rival = request->rivals; rival && *rival; rival++) {
        hide_from(entry, (*rival)->source, command);
        hide_from(entry, (*rival)->code, command);
    }
}

/* Without the host's say, what an interpreter needs to start stays allowed for good. */
static bool keeps_helpers(const struct spawn_request *request)
{
    return request->entry->starts_helpers && request->host->seccomp == LAUNCH_SECCOMP_PLAIN;
}

static bool needs_keeper(const struct spawn_request *request)
{
    return request->host->seccomp == LAUNCH_SECCOMP_OFF || keeps_helpers(request);
}

/*
 * 0, for no limit, leaves the stack to the meter. But libc sizes a thread's stack by the limit, and
 * gives it only 2 MB if there is none. And without a budget, something must end a runaway.
 */
static long stack_bytes(const struct spawn_request *request)
{
    const struct host_config *config = &request->host->config;
    int64_t budget_kb = request->budget->memory_kb;
    if (budget_kb != NO_LIMIT && !config->allow_threads && !config->no_sandbox)
        return 0;
    bool is_large = budget_kb != NO_LIMIT && 2 * budget_kb > LEAST_FINITE_STACK_KB;
    long wanted = (is_large ? 2 * budget_kb : LEAST_FINITE_STACK_KB) * 1024;
    long mappable = sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE);
    return wanted < mappable ? wanted : mappable;
}

static void add_bot_command(const struct spawn_request *request, struct string_list *command)
{
    const struct entry *entry = request->entry;
    string_list_add(command, entry->command.items[0]);
    if (entry->add_match_options)
        entry->add_match_options(request->budget, request->scratch, command);
    for (size_t i = 1; i < entry->command.count; i++)
        string_list_add(command, entry->command.items[i]);
}

static struct string_list launcher_command(const struct spawn_request *request)
{
    const struct host *host = request->host;
    struct string_list command = {0};
    string_list_add(&command, host->launcher);
    add_number(&command, "parent", getpid());
    add_option(&command, "folder", request->entry->folder ? request->entry->folder : "/");
    add_number(&command, "stack", stack_bytes(request));
    if (!host->config.no_sandbox) {
        add_number(&command, "confine", (long)SCRATCH_MAX_MB << 20);
        add_number(&command, "seccomp", host->seccomp);
        add_file_rules(request, &command);
    }
    if (host->config.allow_threads || keeps_helpers(request))
        string_list_add(&command, "--allow-threads");
    if (keeps_helpers(request))
        string_list_add(&command, "--allow-processes");
    if (request->entry->is_person)
        string_list_add(&command, "--keep-terminal");
    if (needs_keeper(request))
        string_list_add(&command, "--supervise");
    string_list_add(&command, "--");
    add_bot_command(request, &command);
    return command;
}

/* The first setting of a variable stands. */
static void set_variable(struct string_list *environment, const char *setting)
{
    size_t key_length = strcspn(setting, "=") + 1;
    for (size_t i = 0; i < environment->count; i++) {
        if (strncmp(environment->items[i], setting, key_length) == 0)
            return;
    }
    string_list_add(environment, setting);
}

static void set_formatted(struct string_list *environment, char *setting)
{
    set_variable(environment, setting);
    free(setting);
}

static void inherit_all(struct string_list *environment)
{
    for (char **setting = environ; *setting; setting++) {
        if (!text_starts_with(*setting, "REFEREE_PASSWORD="))
            set_variable(environment, *setting);
    }
}

/*
 * On some processors OpenBLAS computes wrongly unless it is told these. One that is not set leaves
 * a variable of the same size, or else the objects of a Python bot would lie at other addresses.
 */
static void describe_processor(struct string_list *environment)
{
    static const char *const names[][2] = {
        {"OPENBLAS_CORETYPE", "NOT_USED_CORETYPE"},
        {"OPENBLAS_L2_SIZE", "NOT_USED_L2_SIZE"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i][0]);
        set_formatted(environment, value ? alloc_printf("%s=%s", names[i][0], value)
                                         : alloc_printf("%s=none", names[i][1]));
    }
}

static struct string_list bot_environment(const struct spawn_request *request)
{
    static const char *const fixed[] = {
        "OPENBLAS_NUM_THREADS=1",
        "OMP_NUM_THREADS=1",
        "MKL_NUM_THREADS=1",
    };
    static const char *const fallbacks[] = {
        "PATH=/usr/local/bin:/usr/bin:/bin",
        "LANG=C.UTF-8",
        /* The leak checker of a sanitized bot needs ptrace. */
        "ASAN_OPTIONS=detect_leaks=0",
    };
    struct string_list environment = {0};
    string_list_add_all(&environment, &request->entry->environment);
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        set_variable(&environment, fixed[i]);
    if (request->scratch)
        set_formatted(&environment, alloc_printf("TMPDIR=%s", request->scratch));
    /* A trusted bot's debugger may talk to the user, though the bot has no terminal of its own. */
    const char *terminal = request->host->config.no_sandbox ? ttyname(STDIN_FILENO) : NULL;
    if (terminal)
        set_formatted(&environment, alloc_printf("REFEREE_TERMINAL=%s", terminal));
    if (request->host->config.no_sandbox)
        inherit_all(&environment);
    else
        describe_processor(&environment);
    /* A house bot is as sanitized as we are. */
    const char *sanitizing = request->entry->source ? NULL : getenv("UBSAN_OPTIONS");
    if (sanitizing)
        set_formatted(&environment, alloc_printf("UBSAN_OPTIONS=%s", sanitizing));
    if (!request->host->config.no_sandbox)
        set_variable(&environment, "TZ=UTC");
    if (request->scratch)
        set_formatted(&environment, alloc_printf("HOME=%s", request->scratch));
    for (size_t i = 0; i < COUNT_OF(fallbacks); i++)
        set_variable(&environment, fallbacks[i]);
    return environment;
}

/* In a session of its own, so that Ctrl-C reaches only us and is never taken for a crash. */
static void init_attributes(posix_spawnattr_t *attributes)
{
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(attributes);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
}

/* Not uv_spawn: it forks, which stalls a large referee, and it reaps before we can read meters. */
static pid_t start_launcher(const struct spawn_request *request, const struct channels *channels)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channels->socket[THEIRS], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channels->socket[THEIRS], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channels->log[THEIRS], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channels->reports[THEIRS], LAUNCH_REPORT_DESCRIPTOR);
    /* Through copies, since the actions above have replaced the originals by then. */
    bool is_person = request->entry->is_person;
    int keyboard =
        is_person ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, LAUNCH_SCREEN_DESCRIPTOR + 1) : -1;
    int screen =
        is_person ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, LAUNCH_SCREEN_DESCRIPTOR + 1) : -1;
    if (is_person) {
        posix_spawn_file_actions_adddup2(&actions, keyboard, LAUNCH_KEYBOARD_DESCRIPTOR);
        posix_spawn_file_actions_adddup2(&actions, screen, LAUNCH_SCREEN_DESCRIPTOR);
    }
    posix_spawnattr_t attributes;
    init_attributes(&attributes);
    AUTO(string_list) command = launcher_command(request);
    AUTO(string_list) environment = bot_environment(request);

    pid_t pid;
    int failure = posix_spawn(&pid, command.items[0], &actions, &attributes, command.items,
                              environment.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (is_person) {
        close(keyboard);
        close(screen);
    }
    errno = failure;
    return failure ? -1 : pid;
}

static bool open_channels(struct channels *channels)
{
    *channels = (struct channels){{-1, -1}, {-1, -1}, {-1, -1}};
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels->socket) == 0 &&
           pipe2(channels->log, O_CLOEXEC) == 0 &&
           socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channels->reports) == 0 &&
           fcntl(channels->log[OURS], F_SETFL, O_NONBLOCK) == 0;
}

static void close_side(const struct channels *channels, int side)
{
    close(channels->socket[side]);
    close(channels->log[side]);
    close(channels->reports[side]);
}

bool spawn_bot(const struct spawn_request *request, struct spawned *spawned, struct error *err)
{
    struct channels channels;
    pid_t pid = open_channels(&channels) ? start_launcher(request, &channels) : -1;
    *spawned = (struct spawned){
        .pid = pid,
        .is_supervised = needs_keeper(request),
        .socket = channels.socket[OURS],
        .log = channels.log[OURS],
        .reports = channels.reports[OURS],
        .exit_watch = pid > 0 ? (int)syscall(SYS_pidfd_open, pid, 0) : -1,
    };
    bool started =
        spawned->exit_watch >= 0 || error_from_errno(err, ERROR_SYSTEM, "cannot start a process");
    close_side(&channels, THEIRS);
    if (!started)
        close_side(&channels, OURS);
    if (!started && pid > 0) {
        spawn_kill(spawned);
        waitpid(pid, NULL, 0);
    }
    return started;
}

bool spawn_read_report(int reports, struct launch_report *report, int *listener)
{
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof *listener)];
    } control;
    struct iovec body = {.iov_base = report, .iov_len = sizeof *report};
    struct msghdr message = {
        .msg_iov = &body,
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof control,
    };
    *listener = -1;
    if (recvmsg(reports, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) != sizeof *report)
        return false;
    if (message.msg_flags & MSG_CTRUNC)
        *report = (struct launch_report){
            .news = LAUNCH_SETUP_FAILED,
            .error_number = EMFILE,
            .step = "hand over its seccomp listener",
        };
    else if (CMSG_FIRSTHDR(&message))
        memcpy(listener, CMSG_DATA(&control.header), sizeof *listener);
    return true;
}

void spawn_kill(const struct spawned *spawned)
{
    if (!spawned->is_supervised) {
        kill(-spawned->pid, SIGKILL);
        return;
    }
    kill(spawned->pid, SIGTERM);
    kill(spawned->pid, SIGCONT);
}
