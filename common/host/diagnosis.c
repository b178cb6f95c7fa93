#include "common/host/diagnosis.h"

#include "common/base/text.h"
#include "common/host/scratch.h"

#include <errno.h>
#include <signal.h>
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

void diagnose_exit(int status, const struct bot_log *log, struct fault *fault)
{
    struct buffer detail = {0};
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
    fault_set(fault, VERDICT_CRASH, "%s", buffer_text(&detail));
    buffer_free(&detail);
}

bool diagnose_launch(const struct launch_report *report, struct fault *fault)
{
    const char *cause = strerror(report->error_number);
    if (report->news == LAUNCH_SETUP_FAILED) {
        fault_set(fault, VERDICT_CRASH, "the launcher could not %s: %s", report->step, cause);
        return false;
    }
    fault_set(fault, VERDICT_CRASH, "%s could not be run: %s", report->step, cause);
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
