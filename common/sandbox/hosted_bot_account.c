/* What can be told of a hosted bot: what it used, what held it up, and why it failed. */
#include "common/sandbox/hosted_bot_internal.h"

#include "common/base/files.h"
#include "common/sandbox/diagnosis.h"

struct usage hosted_bot_usage(const struct hosted_bot *bot)
{
    return bot->usage;
}

int64_t hosted_bot_hindered_ns(struct hosted_bot *bot, bool is_thinking)
{
    struct meter *meter = &bot->process.meter;
    if (bot->stage < STAGE_PLAYING)
        return (int64_t)uv_hrtime() - bot->started_at_ns;
    bool may_be_waiting = is_thinking && !bot->process.has_exited;
    /* The open wait is read first: should it end in between, it is counted twice, not missed. */
    int64_t open_wait_ns = may_be_waiting ? meter_open_wait_ns(meter) : 0;
    return bot->loading_ns + meter_waited_ns(meter) + open_wait_ns;
}

static void explain_file_refusal(const struct entry *entry, const char *detail, struct buffer *out)
{
    /* What lies beside a frozen entry is the rest of the class, which is not its author's to see.
     */
    bool runs_in_place = entry->source && path_is_within(entry->code, entry->source);
    if (!runs_in_place || entry->reads_around ||
        !diagnose_missing_neighbour(entry->source, detail, out))
        diagnose_file_refusal(detail, out);
}

void hosted_bot_explain(struct hosted_bot *bot, enum incident_kind kind, const char *detail,
                        struct buffer *out)
{
    const struct budget *budget = &bot->request.budget;
    bool is_in_mid_line = line_stream_is_in_mid_line(&bot->process.lines);
    bool has_never_moved = bot->lines_sent <= 1;
    bool is_out_of_cpu = budget->cpu_ms != NO_LIMIT && bot->usage.cpu_ms > budget->cpu_ms;
    bool is_out_of_memory =
        budget->memory_kb != NO_LIMIT && bot->usage.memory_kb > budget->memory_kb;

    if (kind == INCIDENT_TIME && !is_out_of_cpu && bot->request.entry->speaks_protocol &&
        (has_never_moved || is_in_mid_line))
        diagnose_silence(is_in_mid_line, out);
    if (kind == INCIDENT_MEMORY && !is_out_of_memory)
        buffer_printf(out, "\nThe system refused it more memory. Until then its peak was %.2f MB.",
                      budget_megabytes(bot->usage.memory_kb));
    if (is_out_of_memory && bot->process.meter.stack_kb > budget->memory_kb / 4)
        buffer_append_text(out, "\nMuch of that is stack: a function calls itself without end, or "
                                "too deep, or has very large variables.");
    if (kind == INCIDENT_CRASH && !bot->request.host->config.no_sandbox)
        explain_file_refusal(bot->request.entry, detail, out);
    if (kind == INCIDENT_CRASH && bot->request.host->seccomp == LAUNCH_SECCOMP_PLAIN)
        diagnose_call_refusal(detail, out);
    if (kind != INCIDENT_NONE)
        guard_explain(&bot->process.guard, out);
}

void hosted_bot_write_fields(const struct hosted_bot *bot, struct buffer *out)
{
    entry_write_fields(bot->request.entry, out);
    if (bot->request.entry->is_staged)
        library_notes_write(&bot->libraries, out);
}
