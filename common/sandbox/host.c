#include "common/sandbox/host.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/io/descriptors.h"
#include "common/sandbox/command.h"
#include "common/sandbox/launcher/landlock.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

const struct cli_option host_options[] = {
    {.name = "python",
     .value_name = "PATH",
     .help = "the interpreter for Python bots (default: python3)",
     .parse = cli_text,
     .offset = offsetof(struct host_config, python)},
    {.name = "no-sandbox",
     .help = "do not confine the bots; they are still metered. Only for bots that you trust",
     .parse = cli_switch,
     .offset = offsetof(struct host_config, no_sandbox)},
    {.name = "partial-sandbox",
     .help = "run bots even if this kernel lacks Landlock or seccomp. Only for bots that you trust",
     .parse = cli_switch,
     .offset = offsetof(struct host_config, partial_sandbox)},
    {.name = "require-sandbox",
     .help = "refuse to play if this kernel lacks any layer, even seccomp notification",
     .parse = cli_switch,
     .offset = offsetof(struct host_config, require_sandbox)},
    {.name = "allow-threads",
     .help = "let confined bots start threads; the CPU of all of them is charged",
     .parse = cli_switch,
     .offset = offsetof(struct host_config, allow_threads)},
    {.name = "allow-globals",
     .help = "let R bots use global variables, which their course forbids",
     .parse = cli_switch,
     .offset = offsetof(struct host_config, allow_globals)},
    {0},
};

/* Lets a newer kernel be tried as an older one. */
static int capped_by(const char *variable, int offered)
{
    const char *text = getenv(variable);
    long cap = text && *text ? strtol(text, NULL, 10) : offered;
    return cap >= 0 && cap < offered ? (int)cap : offered;
}

/* By trying, because some RHEL 9 kernels claim a version of which they lack a part. */
static int probe_landlock(void)
{
    long claimed = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    for (int abi = (int)claimed; abi > 0; abi--) {
        struct ruleset_attributes attributes = landlock_attributes(abi);
        long ruleset = syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
        if (ruleset >= 0)
            close((int)ruleset);
        if (ruleset >= 0 || (errno != EINVAL && errno != E2BIG))
            return abi;
    }
    return 0;
}

/* By trying, because a container may forbid what its kernel has. */
static bool probe_seccomp(struct host *host, struct error *err)
{
    AUTO(string_list) command = {0};
    string_list_add(&command, host->launcher);
    string_list_add(&command, "--probe");
    AUTO(command_outcome) outcome = {0};
    if (!command_run(&command, &outcome, err))
        return false;
    host->is_listener_taken = outcome.status == LAUNCH_PROBE_LISTENER_TAKEN;
    int level =
        host->is_listener_taken ? LAUNCH_SECCOMP_PLAIN : outcome.status - LAUNCH_PROBE_STATUS;
    if (level < LAUNCH_SECCOMP_OFF || level > LAUNCH_SECCOMP_WATCHED)
        return error_set(err, ERROR_SYSTEM, "%s does not work: %s", host->launcher,
                         buffer_text(&outcome.errors));
    host->seccomp = (enum launch_seccomp)capped_by("REFEREE_SECCOMP_LEVEL", level);
    return true;
}

static void warn_of_random_addresses(void)
{
    int before = personality(LAUNCH_PERSONALITY);
    if (before >= 0)
        personality((unsigned long)before);
    else
        error_warn("this container forbids the call `personality`, so bots get random addresses, "
                   "and one whose moves depend on them will not repeat its games");
}

static void list_missing_layers(const struct host *host, struct buffer *out)
{
    if (host->landlock_abi == 0)
        text_list_add(out, "Landlock (bots can read and change your files)");
    if (host->seccomp == LAUNCH_SECCOMP_OFF)
        text_list_add(out, "seccomp (bots can open sockets, start processes, send signals)");
    if (host->seccomp == LAUNCH_SECCOMP_PLAIN)
        text_list_add(out, "seccomp notification (Java bots can start processes)");
}

static bool runs_any_bot(const struct host *host)
{
    return host->config.no_sandbox || host->config.partial_sandbox ||
           (host->landlock_abi > 0 && host->seccomp != LAUNCH_SECCOMP_OFF);
}

bool host_check_confinement(const struct host *host, struct error *err)
{
    if (runs_any_bot(host))
        return true;
    AUTO(buffer) missing = {0};
    list_missing_layers(host, &missing);
    return error_set(
        err, ERROR_SYSTEM,
        "this kernel lacks %s, so only house bots may run. Use Linux 5.13 or later, with "
        "landlock in its lsm= list, and outside any container that forbids these calls. For "
        "bots that you trust, --partial-sandbox accepts what the kernel has",
        buffer_text(&missing));
}

static bool report_missing_layers(const struct host *host, struct error *err)
{
    AUTO(buffer) missing = {0};
    list_missing_layers(host, &missing);
    if (missing.length == 0)
        return true;
    bool is_the_only_gap = host->is_listener_taken && host->landlock_abi > 0;
    AUTO_FREE char *gap =
        is_the_only_gap
            ? alloc_text("another program holds the one seccomp listener that Linux allows, so "
                         "Java bots can start processes. Under WSL2 that is mirrored networking: "
                         "set networkingMode=NAT in .wslconfig, and run `wsl --shutdown`")
            : alloc_printf("this kernel lacks %s", buffer_text(&missing));
    if (host->config.require_sandbox)
        return error_set(err, ERROR_SYSTEM, "--require-sandbox: %s", gap);
    if (runs_any_bot(host))
        error_warn("%s", gap);
    return true;
}

bool host_open(struct host *host, const struct host_config *config, struct error *err)
{
    *host = (struct host){.config = *config};
    if (config->no_sandbox + config->partial_sandbox + config->require_sandbox > 1)
        return error_set(err, ERROR_INPUT,
                         "give only one of --no-sandbox, --partial-sandbox and --require-sandbox");
    if (!descriptors_check_spare(err))
        return false;
    /* A bot that closes its socket must not end us. An ignored SIGCHLD would lose its status. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    host->launcher = installation_helper("referee-launch", err);
    if (!host->launcher)
        return false;
    AUTO_FREE char *key = installation_key_path();
    char *resolved_key = path_destination(key); /* it may be made later */
    if (resolved_key)
        string_list_adopt(&host->hidden, resolved_key);
    warn_of_random_addresses();
    if (config->no_sandbox)
        return true;
    host->landlock_abi = capped_by("REFEREE_LANDLOCK_ABI", probe_landlock());
    return probe_seccomp(host, err) && report_missing_layers(host, err);
}

void host_close(struct host *host)
{
    workspace_close(&host->workspace);
    string_list_free(&host->hidden);
    free(host->launcher);
    host->launcher = NULL;
}

void host_hide(struct host *host, const char *path)
{
    char *resolved = path ? path_resolve(path) : NULL;
    if (resolved)
        string_list_adopt(&host->hidden, resolved);
}

void host_begin_tool(const struct host *host, const struct tool *tool, struct string_list *command)
{
    string_list_add(command, host->launcher);
    string_list_add(command, "--tool");
    string_list_adopt(command, alloc_printf("--parent=%d", getpid()));
    string_list_adopt(command, alloc_printf("--folder=%s", tool->folder));
    if (tool->keeps_surroundings)
        string_list_add(command, "--keep-surroundings");
    if (!host->config.no_sandbox) {
        string_list_adopt(command, alloc_printf("--confine=%ld", tool->file_bytes));
        string_list_adopt(command, alloc_printf("--landlock=%d", host->landlock_abi));
        string_list_adopt(command, alloc_printf("--scratch=%s", tool->folder));
        for (size_t i = 0; i < tool->readable->count; i++)
            string_list_adopt(command, alloc_printf("--read=%s", tool->readable->items[i]));
        for (size_t i = 0; !tool->reads_hidden && i < host->hidden.count; i++)
            string_list_adopt(command, alloc_printf("--hide=%s", host->hidden.items[i]));
    }
    string_list_add(command, "--");
}

void host_write_layers(const struct host *host, struct buffer *out)
{
    writer_begin_array(out);
    if (!host->config.no_sandbox)
        writer_string(out, "no-new-privileges");
    if (host->landlock_abi > 0)
        writer_string(out, "landlock");
    if (host->seccomp != LAUNCH_SECCOMP_OFF)
        writer_string(out, "seccomp");
    if (host->seccomp == LAUNCH_SECCOMP_WATCHED)
        writer_string(out, "seccomp-notify");
    writer_end_array(out);
}
