/*
 * A bot starts in stages. The launcher confines it and reports. If an adapter runs it, the adapter
 * loads the interpreter and the libraries, and says `loaded`. Only then is the meter zeroed, the
 * guard sealed and `start` passed on, so all of the bot's own work is charged, and nothing else.
 *
 * Whatever goes wrong before that point is ours. After it, an exit, a closed socket or an exceeded
 * budget is the bot's fault. The budgets are checked on a timer, and before each of its lines is
 * believed, so that a peak always lands on the turn in which it was made.
 *
 * Lines cost us far more than they cost the bot. One that chatters is therefore read only once a
 * poll, or it could hold up the loop, and with it the clock that is to stop it.
 */
#include "common/sandbox/hosted_bot_internal.h"

#include "common/base/files.h"
#include "common/sandbox/diagnosis.h"
#include "common/sandbox/procfs.h"
#include "common/sandbox/scratch.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    POLL_MS = 10,
    LOADING_POLLS = 120 * MS_PER_SECOND / POLL_MS,
    POLLS_PER_SEARCH = 10, /* for files that evade the scratch limit */
    CHATTER_LINES = 16,
    HANG_UP_POLLS = 100, /* an exit, which says more, usually follows a hang-up */
    DISMISSAL_POLLS = 20,
    RELEASE_POLLS = 100,
};

static struct hosted_bot *bot_of(struct bot_process *process)
{
    return CONTAINER_OF(process, struct hosted_bot, process);
}

static void stop(struct hosted_bot *bot)
{
    bot->stage = STAGE_DONE;
    bot_process_kill(&bot->process);
}

static void report_incident(struct hosted_bot *bot, const struct incident *incident)
{
    stop(bot);
    bot->request.events->on_incident(bot->request.owner, incident);
}

static void fail(struct hosted_bot *bot, const char *cause)
{
    stop(bot);
    AUTO_FREE char *detail =
        alloc_printf("%s could not be started: %s", bot->request.entry->name, cause);
    bot->request.events->on_failure(bot->request.owner, detail);
}

static bool may_have_written(const struct hosted_bot *bot)
{
    return bot->scratch && (bot->process.guard.used_scratch ||
                            bot->request.host->seccomp != LAUNCH_SECCOMP_WATCHED);
}

static bool limits_scratch(const struct hosted_bot *bot)
{
    return !bot->request.host->config.no_sandbox && may_have_written(bot);
}

static bool overfills_scratch(const struct hosted_bot *bot, struct incident *incident)
{
    return limits_scratch(bot) &&
           scratch_is_over_limit(bot->scratch, bot->process.spawned.pid, incident);
}

static bool is_over_budget(struct hosted_bot *bot, int64_t spare_kb, struct incident *incident)
{
    if (bot->stage != STAGE_PLAYING)
        return false;
    struct bot_process *process = &bot->process;
    if (!process->has_exited)
        meter_glance(&process->meter, spare_kb);
    bot->usage = meter_usage(&process->meter);

    bool is_over = budget_is_exceeded(&bot->request.budget, &bot->usage, incident) ||
                   overfills_scratch(bot, incident);
    if (is_over)
        stop(bot);
    return is_over;
}

bool hosted_bot_is_over_budget(struct hosted_bot *bot, struct incident *incident)
{
    return is_over_budget(bot, 0, incident);
}

/* Returns whether the bot plays on. */
static bool enforce_budgets(struct hosted_bot *bot)
{
    struct incident incident;
    if (hosted_bot_is_over_budget(bot, &incident))
        report_incident(bot, &incident);
    return bot->stage == STAGE_PLAYING;
}

/* Reading the memory is most of what a quick bot's turn would cost us. */
static bool enforce_budgets_at_a_glance(struct hosted_bot *bot)
{
    struct incident incident;
    int64_t spare_kb = budget_left(bot->request.budget.memory_kb, bot->usage.memory_kb);
    bool is_first_look = bot->lines_sent <= 1;
    if (is_over_budget(bot, is_first_look ? 0 : spare_kb, &incident))
        report_incident(bot, &incident);
    return bot->stage == STAGE_PLAYING;
}

static void begin_playing(struct hosted_bot *bot)
{
    bot->stage = STAGE_PLAYING;
    bot->lines_since_asked = 0;
    bot->loading_ns = (int64_t)uv_hrtime() - bot->started_at_ns;
    bot->process.guard.is_sealed = true;
    bot->process.guard.scratch = bot->scratch;
    /* After an exec the baseline would be a gift. A program has none, and may be a script. */
    bot->process.guard.may_exec = !bot->request.entry->is_staged;
    line_stream_send(&bot->process.lines,
                     (struct span){bot->held_back.bytes, bot->held_back.length});
    buffer_free(&bot->held_back);
}

static void on_report(struct bot_process *process, const struct launch_report *report)
{
    struct hosted_bot *bot = bot_of(process);
    const struct entry *entry = bot->request.entry;
    struct incident incident;
    if (bot->stage == STAGE_DONE)
        return;
    bot->short_limits = report->short_limits;
    if (report->news != LAUNCH_CONFINED) {
        if (diagnose_launch(report, &incident) && entry->speaks_protocol && !entry->is_staged)
            report_incident(bot, &incident);
        else
            fail(bot, incident.detail);
    } else if (entry->is_staged) {
        bot->stage = STAGE_LOADING;
    } else {
        process->meter.baseline.cpu_ns = report->cpu_ns;
        begin_playing(bot);
    }
}

static void on_line_while_loading(struct hosted_bot *bot, struct span line)
{
    char detail[DETAIL_SIZE];
    enum adapter_news news = adapter_news_read(line, &bot->libraries, detail);
    if (news == ADAPTER_LOADED) {
        meter_zero(&bot->process.meter);
        begin_playing(bot);
    } else if (news == ADAPTER_UNABLE) {
        fail(bot, detail);
    } else if (news == ADAPTER_NO_NEWS) {
        /* An interpreter's greeting. */
        bot_log_add(&bot->log, line);
        bot_log_add(&bot->log, (struct span){"\n", 1});
    }
}

static bool takes_import(struct hosted_bot *bot, struct span line)
{
    char detail[DETAIL_SIZE];
    if (!bot->request.entry->is_staged || !adapter_news_may_be_import(line))
        return false;
    enum adapter_news news = adapter_news_read(line, &bot->libraries, detail);
    if (news == ADAPTER_UNABLE)
        fail(bot, detail);
    return news == ADAPTER_UNABLE || news == ADAPTER_IMPORTED;
}

static void throttle_chatter(struct hosted_bot *bot)
{
    if (++bot->lines_since_asked <= CHATTER_LINES || bot->is_throttled)
        return;
    bot->is_throttled = true;
    line_stream_pause(&bot->process.lines);
    enforce_budgets(bot);
}

static void end_throttling(struct hosted_bot *bot)
{
    if (bot->is_throttled)
        line_stream_start(&bot->process.lines);
    bot->is_throttled = false;
}

static void on_line(struct bot_process *process, struct span line)
{
    struct hosted_bot *bot = bot_of(process);
    throttle_chatter(bot);
    if (bot->stage == STAGE_LOADING) {
        on_line_while_loading(bot, line);
        return;
    }
    if (bot->stage != STAGE_PLAYING || takes_import(bot, line))
        return;
    /* What it printed while it thought is shown before its move. */
    if (bot->request.events->on_output)
        bot_process_drain_log(process);
    bot->lines_sent++;
    /* The lines that follow a pause were written before the check that came with it. */
    if (bot->is_throttled || enforce_budgets_at_a_glance(bot))
        bot->request.events->on_line(bot->request.owner, line);
}

static void on_long_line(struct bot_process *process)
{
    struct hosted_bot *bot = bot_of(process);
    if (enforce_budgets(bot))
        bot->request.events->on_long_line(bot->request.owner);
}

static void on_output(struct bot_process *process, struct span output)
{
    struct hosted_bot *bot = bot_of(process);
    bot_log_add(&bot->log, output);
    if (bot->request.events->on_output)
        bot->request.events->on_output(bot->request.owner, output);
}

static void limit_life(struct hosted_bot *bot, unsigned polls)
{
    if (bot->polls_to_live == 0 || polls < bot->polls_to_live)
        bot->polls_to_live = polls;
}

static void on_hang_up(struct bot_process *process, enum line_stream_end end)
{
    struct hosted_bot *bot = bot_of(process);
    struct incident incident;
    limit_life(bot, HANG_UP_POLLS);
    if (end == LINE_STREAM_NOT_READING && bot->stage == STAGE_PLAYING) {
        incident_set(&incident, INCIDENT_NOT_READING,
                     "it does not read the messages that it is sent");
        report_incident(bot, &incident);
    }
}

/* What, other than the bot itself, has ended it; or NULL. */
static const char *find_outside_cause(const struct hosted_bot *bot, int status)
{
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    /* Only the guard can tell that the signal was not the bot's own. */
    bool is_watched = bot->request.host->seccomp == LAUNCH_SECCOMP_WATCHED;
    bool is_foreign = is_watched && !bot->process.guard.may_signal_itself;
    /* The kernel ends bots first, whoever took the memory. */
    if (number == SIGKILL && procfs_oom_kills() > bot->oom_kills_before)
        return "the machine ran out of memory, and ended a bot that was within its budget";
    if (is_foreign && (number == SIGKILL || number == SIGTERM || number == SIGHUP))
        return "a bot was ended from outside, as by `kill`, a batch system or a hard `ulimit -t`";
    return NULL;
}

static void on_process_exit(struct bot_process *process, int status)
{
    struct hosted_bot *bot = bot_of(process);
    struct incident incident;
    diagnose_exit(status, &bot->log, &incident);
    if (bot->stage < STAGE_PLAYING) {
        fail(bot, incident.detail);
        return;
    }
    if (!enforce_budgets(bot))
        return;
    const char *cause = find_outside_cause(bot, status);
    if (cause) {
        stop(bot);
        bot->request.events->on_failure(bot->request.owner, cause);
    } else {
        report_incident(bot, &incident);
    }
}

static void on_life_over(struct hosted_bot *bot)
{
    struct incident incident;
    incident_set(&incident, INCIDENT_CRASH,
                 "it closed its standard output before the match was over");
    if (bot->stage < STAGE_PLAYING)
        fail(bot, incident.detail);
    else if (enforce_budgets(bot))
        report_incident(bot, &incident);
    else
        stop(bot);
}

/* After its verdict or the match's end, a bot still gets no more than its budgets. */
static void police_afterlife(struct hosted_bot *bot)
{
    struct incident incident;
    meter_sample(&bot->process.meter);
    struct usage usage = meter_usage(&bot->process.meter);
    if (budget_is_exceeded(&bot->request.budget, &usage, &incident) ||
        overfills_scratch(bot, &incident))
        stop(bot);
}

static void police_play(struct hosted_bot *bot)
{
    struct incident incident;
    if (enforce_budgets(bot) && bot->polls % POLLS_PER_SEARCH == 0 && limits_scratch(bot) &&
        scratch_is_evaded(bot->scratch, bot->process.spawned.pid, &incident))
        report_incident(bot, &incident);
}

static void on_poll(uv_timer_t *timer)
{
    struct hosted_bot *bot = timer->data;
    if (bot->process.has_exited)
        return;
    bot->polls++;
    end_throttling(bot);
    if (bot->polls_to_live > 0 && --bot->polls_to_live == 0)
        on_life_over(bot);
    else if (bot->stage == STAGE_PLAYING)
        police_play(bot);
    else if (bot->stage == STAGE_DONE)
        police_afterlife(bot);
    else if (bot->polls > LOADING_POLLS)
        fail(bot, "its interpreter took over two minutes to load");
}

static void free_bot(struct hosted_bot *bot)
{
    library_notes_free(&bot->libraries);
    bot_log_free(&bot->log);
    buffer_free(&bot->held_back);
    free(bot->scratch);
    free(bot);
}

static void remove_scratch(uv_work_t *work)
{
    path_remove_tree(CONTAINER_OF(work, struct hosted_bot, tidying)->scratch);
}

static void on_tidied(uv_work_t *work, int status)
{
    (void)status;
    struct hosted_bot *bot = CONTAINER_OF(work, struct hosted_bot, tidying);
    bot->request.events->on_gone(bot->request.owner, &bot->log);
    free_bot(bot);
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct hosted_bot *bot = timer->data;
    if (bot->scratch)
        uv_queue_work(timer->loop, &bot->tidying, remove_scratch, on_tidied);
    else
        on_tidied(&bot->tidying, 0);
}

static void leave_if_finished(struct hosted_bot *bot)
{
    if (bot->is_released && bot->is_process_closed)
        uv_close((uv_handle_t *)&bot->timer, on_timer_closed);
}

static void on_process_closed(struct bot_process *process)
{
    bot_of(process)->is_process_closed = true;
    leave_if_finished(bot_of(process));
}

struct hosted_bot *hosted_bot_start(const struct hosted_bot_request *request, struct error *err)
{
    static const struct bot_process_events events = {
        .on_report = on_report,
        .on_line = on_line,
        .on_long_line = on_long_line,
        .on_output = on_output,
        .on_hang_up = on_hang_up,
        .on_exit = on_process_exit,
        .on_closed = on_process_closed,
    };
    struct hosted_bot *bot = alloc_zeroed(1, sizeof *bot);
    bot->request = *request;
    bot->request.rivals = NULL;
    bot->started_at_ns = (int64_t)uv_hrtime();
    bot->oom_kills_before = procfs_oom_kills();
    bool needs_scratch = request->entry->folder != NULL;
    if (needs_scratch)
        bot->scratch = workspace_new_folder(&request->host->workspace, "scratch", err);

    struct spawn_request spawn = {request->host, request->entry, request->rivals, bot->scratch,
                                  &request->budget};
    if ((needs_scratch && !bot->scratch) ||
        !bot_process_start(&bot->process, request->loop, &spawn, &events, err)) {
        error_prefix(err, "%s could not be started", request->entry->name);
        if (bot->scratch)
            path_remove_tree(bot->scratch);
        free_bot(bot);
        return NULL;
    }
    uv_timer_init(request->loop, &bot->timer);
    bot->timer.data = bot;
    uv_timer_start(&bot->timer, on_poll, POLL_MS, POLL_MS);
    return bot;
}

void hosted_bot_send(struct hosted_bot *bot, struct span lines)
{
    int64_t *cpu_ms = &bot->request.budget.cpu_ms;
    if (bot->request.entry->house_version > 0 && *cpu_ms != NO_LIMIT)
        *cpu_ms += HOUSE_SPARE_MS + (int64_t)lines.length / HOUSE_BYTES_PER_SPARE_MS;
    bot->lines_since_asked = 0;
    hosted_bot_reply(bot, lines);
}

void hosted_bot_reply(struct hosted_bot *bot, struct span lines)
{
    if (bot->stage < STAGE_PLAYING)
        buffer_append(&bot->held_back, lines.bytes, lines.length);
    else
        line_stream_send(&bot->process.lines, lines);
}

static bool crashed_for_lack_of_files(const struct hosted_bot *bot, struct error *cause)
{
    const char *name = bot->request.entry->name;
    const char *lost = entry_find_lost_copy(bot->request.entry);
    bool lacks_room = may_have_written(bot) && scratch_is_short_of_room(bot->scratch);
    if (lost)
        error_set(cause, ERROR_SYSTEM, "%s crashed after the referee's copy %s was deleted", name,
                  lost);
    else if (lacks_room)
        error_set(cause, ERROR_SYSTEM,
                  "%s crashed while the temporary folder had under %d MB free for it; make room, "
                  "or name another in TMPDIR",
                  name, SCRATCH_MAX_MB);
    return lost || lacks_room;
}

bool hosted_bot_was_let_down(const struct hosted_bot *bot, enum incident_kind kind,
                             const char *detail, struct error *cause)
{
    if (kind == INCIDENT_CRASH && crashed_for_lack_of_files(bot, cause))
        return true;
    struct incident excess;
    if ((kind != INCIDENT_CRASH && kind != INCIDENT_MEMORY) ||
        budget_is_exceeded(&bot->request.budget, &bot->usage, &excess))
        return false;
    const char *limit =
        diagnose_short_limit(bot->short_limits, &bot->request.budget, detail ? detail : "");
    if (limit)
        error_set(cause, ERROR_SYSTEM,
                  "%s failed under a hard limit that is too low for it; start from a shell "
                  "without `ulimit %s`",
                  bot->request.entry->name, limit);
    return limit != NULL;
}

static void retire(struct hosted_bot *bot, unsigned polls)
{
    if (bot->stage < STAGE_PLAYING)
        stop(bot);
    bot->stage = STAGE_DONE;
    limit_life(bot, polls);
}

void hosted_bot_dismiss(struct hosted_bot *bot)
{
    retire(bot, DISMISSAL_POLLS);
}

void hosted_bot_release(struct hosted_bot *bot)
{
    retire(bot, RELEASE_POLLS);
    line_stream_finish(&bot->process.lines);
    bot->is_released = true;
    leave_if_finished(bot);
}
