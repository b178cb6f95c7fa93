#include "common/sandbox/diagnosis.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/sandbox/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    QUOTED_LOG_BYTES = 1200,
};

static void describe_signal(int number, struct buffer *out)
{
    const char *name = sigabbrev_np(number);
    buffer_printf(out, "it was ended by signal %d (SIG%s: %s)", number, name ? name : "RT",
                  strsignal(number));
    if (number == SIGSEGV || number == SIGBUS)
        buffer_append_text(out, ", usually from a bad pointer or index, or too deep a recursion");
}

void diagnose_exit(int status, const struct bot_log *log, struct incident *incident)
{
    AUTO(buffer) detail = {0};
    if (WIFSIGNALED(status))
        describe_signal(WTERMSIG(status), &detail);
    else
        buffer_printf(&detail, "it exited with status %d before the match was over",
                      WEXITSTATUS(status));
    struct span ending = bot_log_ending(log, QUOTED_LOG_BYTES);
    if (ending.length > 0) {
        buffer_append_text(&detail, ". Its log ends:\n");
        text_append_printable(&detail, ending.bytes, ending.length, TEXT_MANY_LINES);
    }
    incident_set(incident, INCIDENT_CRASH, "%s", buffer_text(&detail));
}

bool diagnose_launch(const struct launch_report *report, struct incident *incident)
{
    const char *cause = strerror(report->error_number);
    if (report->news == LAUNCH_SETUP_FAILED) {
        incident_set(incident, INCIDENT_CRASH, "the launcher could not %s: %s", report->step,
                     cause);
        return false;
    }
    incident_set(incident, INCIDENT_CRASH, "%s could not be run: %s", report->step, cause);
    /* The file itself is gone, or the machine is short of something. */
    bool is_there = access(report->step, F_OK) == 0;
    int number = report->error_number;
    return is_there && (number == ENOEXEC || number == EACCES || number == ENOENT);
}

void diagnose_file_refusal(const char *detail, struct buffer *out)
{
    if (strcasestr(detail, "Permission denied") || strstr(detail, "AccessDeniedException"))
        buffer_append_text(out, "\nThe sandbox lets a bot read only the system and its own entry, "
                                "and write only in $TMPDIR. For a bot that you trust, --no-sandbox "
                                "allows more.");
    else if (strstr(detail, "File too large") || strstr(detail, "SIGXFSZ"))
        buffer_printf(out,
                      "\nIts scratch folder may hold %d MB. For a bot that you trust, --no-sandbox "
                      "lifts that limit.",
                      SCRATCH_MAX_MB);
}

static bool tells_of_missing_file(const char *line)
{
    static const char *const signs[] = {
        "Permission denied", "AccessDenied", "No such file", "NoSuchFile",
        "No module named",   "cannot open",  "not found",    "skipped",
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strcasestr(line, signs[i]))
            return true;
    }
    return false;
}

/* As a file, as the first part of a path, or as a module. */
static bool mentions(const char *line, const char *name)
{
    AUTO_FREE char *stem =
        alloc_text_part(name, strlen(name) - (text_ends_with(name, ".py") ? 3 : 0));
    bool found = false;
    for (const char *at = line; !found && *stem && (at = strstr(at, stem)); at++)
        found = (at == line || strchr("'\"/ ", at[-1])) && strchr("'\"/.: ", at[strlen(stem)]);
    return found;
}

static bool misses_any(const char *detail, const char *folder, const char *own_name)
{
    AUTO(string_list) names = {0};
    struct error ignored;
    folder_list(folder, &names, &ignored);
    AUTO(string_list) lines = string_list_split(detail, '\n');
    bool found = false;
    for (size_t line = 0; line < lines.count && !found; line++) {
        if (!tells_of_missing_file(lines.items[line]))
            continue;
        for (size_t i = 0; i < names.count && !found; i++)
            found = strcmp(names.items[i], own_name) != 0 &&
                    mentions(lines.items[line], names.items[i]);
    }
    return found;
}

/* From the working folder, if it lies there. */
static char *shorten_path(const char *path)
{
    AUTO_FREE char *here = realpath(".", NULL);
    bool is_below = here && here[1] && path_is_within(path, here);
    return is_below ? alloc_printf(".%s", path + strlen(here)) : alloc_text(path);
}

bool diagnose_missing_neighbour(const char *source, const char *detail, struct buffer *out)
{
    AUTO_FREE char *folder = path_parent(source);
    AUTO_FREE char *name = path_last_part(source);
    AUTO_FREE char *folder_name = path_last_part(folder);
    AUTO_FREE char *own_package = alloc_printf("No module named '%s'", folder_name);
    bool is_missed = strstr(detail, "relative import") || strstr(detail, own_package) ||
                     misses_any(detail, folder, name);
    if (is_missed) {
        AUTO_FREE char *shown = shorten_path(folder);
        buffer_printf(out,
                      "\nA bot that is given by a path reads nothing beside it. If all of that "
                      "folder is the entry, give it as %s:%s",
                      shown, name);
    }
    return is_missed;
}

void diagnose_call_refusal(const char *detail, struct buffer *out)
{
    if (strstr(detail, "Operation not permitted") || strstr(detail, "start new thread"))
        buffer_append_text(out, "\nThe sandbox forbids sockets, processes, threads and signals. "
                                "For a bot that you trust, --no-sandbox allows them.");
}

void diagnose_silence(bool is_in_mid_line, struct buffer *out)
{
    if (is_in_mid_line)
        buffer_append_text(out, "\nIt began a line and never ended it: write a newline after each "
                                "message, and flush.");
    else
        buffer_append_text(out, "\nIt sent nothing. If it did write an answer, that is still in "
                                "its buffer: flush after each line (flush=True in Python, "
                                "fflush(stdout) in C).");
}

static bool stack_limit_holds(const struct budget *budget)
{
    struct rlimit stack;
    return budget->memory_kb != NO_LIMIT && getrlimit(RLIMIT_STACK, &stack) == 0 &&
           stack.rlim_max / 1024 > (rlim_t)budget->memory_kb;
}

const char *diagnose_short_limit(uint32_t short_limits, const struct budget *budget,
                                 const char *detail)
{
    /* A refused allocation can end in any way, and the empty sign is in every text. */
    static const struct {
        int resource;
        const char *flag;
        const char *sign;
    } symptoms[] = {
        {RLIMIT_STACK, "-s", "SIGSEGV"},
        {RLIMIT_STACK, "-s", "C stack usage"},
        {RLIMIT_CPU, "-t", "SIGKILL"},
        {RLIMIT_CPU, "-t", "SIGXCPU"},
        {RLIMIT_FSIZE, "-f", "File too large"},
        {RLIMIT_FSIZE, "-f", "SIGXFSZ"},
        {RLIMIT_NOFILE, "-n", "Too many open files"},
        {RLIMIT_AS, "-v", ""},
        {RLIMIT_DATA, "-d", ""},
    };
    if (stack_limit_holds(budget))
        short_limits &= ~(1U << RLIMIT_STACK);
    for (size_t i = 0; i < COUNT_OF(symptoms); i++) {
        if (short_limits >> symptoms[i].resource & 1 && strstr(detail, symptoms[i].sign))
            return symptoms[i].flag;
    }
    return NULL;
}
