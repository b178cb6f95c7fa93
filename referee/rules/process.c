#include "referee/rules/process.h"

#include "common/sandbox/hosted_bot.h"
#include "common/sandbox/live_output.h"
#include "protocol/fields.h"
#include "referee/match/timeline.h"

#include <stdlib.h>

enum {
    MEMORY_MB = 1024,
    TICKS_PER_SECOND = 10,
    /* For starting, and so that an adapter can stop a slow step first, and say where it was. */
    SPARE_SECONDS = 10,
};

struct rules_process {
    struct rules_process_request request;
    struct hosted_bot *bot;
    struct live_output output;
    /* Ticks are counted, so that a referee that was stopped for a while blames nobody. */
    uv_timer_t timer;
    unsigned ticks_waited;
    bool is_asked;
    bool is_done;
};

static void fail(struct rules_process *process, const char *cause, const char *traceback)
{
    if (process->is_done)
        return;
    process->is_done = true;
    struct error failure;
    error_set(&failure, ERROR_INPUT, RULES_FAILED ": %s", cause);
    if (traceback && *traceback)
        error_attach(&failure, traceback);
    process->request.events->on_failure(process->request.owner, &failure);
}

static void on_line(void *owner, struct span line)
{
    struct rules_process *process = owner;
    json_error_t problem;
    json_t *answer = json_loadb(line.bytes, line.length, 0, &problem);
    const char *type = fields_text(answer, "type");
    const char *message = fields_text(answer, "message");
    if (!answer) {
        char *cause = alloc_printf("they gave what is not JSON, or not for us: %s", problem.text);
        fail(process, cause, NULL);
        free(cause);
    } else if (!type || !process->is_asked) {
        fail(process, "they must answer each question with one object that has a `type`", NULL);
    } else if (strcmp(type, "error") == 0) {
        fail(process, message ? message : "they gave up", fields_text(answer, "traceback"));
    } else if (!process->is_done) {
        process->is_asked = false;
        process->request.events->on_answer(process->request.owner, answer);
    }
    json_decref(answer);
}

static void on_long_line(void *process)
{
    fail(process, "one step's states, legal actions and board take over 8 MB", NULL);
}

static void on_incident(void *process, const struct incident *incident)
{
    fail(process, incident->detail, NULL);
}

static void on_failure(void *process, const char *detail)
{
    fail(process, detail, NULL);
}

static void on_output(void *owner, struct span output)
{
    struct rules_process *process = owner;
    live_output_add(&process->output, output);
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct rules_process *process = timer->data;
    process->request.events->on_gone(process->request.owner);
    free(process);
}

static void on_gone(void *owner, const struct bot_log *log)
{
    (void)log;
    struct rules_process *process = owner;
    live_output_finish(&process->output);
    uv_close((uv_handle_t *)&process->timer, on_timer_closed);
}

static void on_tick(uv_timer_t *timer)
{
    struct rules_process *process = timer->data;
    unsigned seconds = process->request.answer_seconds + SPARE_SECONDS;
    if (!process->is_asked || ++process->ticks_waited < seconds * TICKS_PER_SECOND)
        return;
    char cause[64];
    snprintf(cause, sizeof cause, "they gave no answer within %u s", seconds);
    fail(process, cause, NULL);
}

struct rules_process *rules_process_start(const struct rules_process_request *request,
                                          struct error *err)
{
    static const struct hosted_bot_events quiet = {on_line,    on_long_line, on_incident,
                                                   on_failure, NULL,         on_gone};
    static const struct hosted_bot_events shown = {on_line,    on_long_line, on_incident,
                                                   on_failure, on_output,    on_gone};
    struct rules_process *process = alloc_zeroed(1, sizeof *process);
    process->request = *request;
    process->output = (struct live_output){.name = "rules", .seat = GAME_MAX_PLAYERS};
    struct hosted_bot_request hosting = {
        .loop = request->loop,
        .host = &request->source->host,
        .entry = request->source->entry,
        .budget = {NO_LIMIT, NO_LIMIT, (int64_t)MEMORY_MB * KB_PER_MB},
        .events = request->shows_output ? &shown : &quiet,
        .owner = process,
    };
    process->bot = hosted_bot_start(&hosting, err);
    if (!process->bot) {
        free(process);
        return NULL;
    }
    uint64_t tick_ms = MS_PER_SECOND / TICKS_PER_SECOND;
    uv_timer_init(request->loop, &process->timer);
    process->timer.data = process;
    uv_timer_start(&process->timer, on_tick, tick_ms, tick_ms);
    return process;
}

void rules_process_ask(struct rules_process *process, struct span line)
{
    process->is_asked = true;
    process->ticks_waited = 0;
    hosted_bot_send(process->bot, line);
}

bool rules_process_is_asked(const struct rules_process *process)
{
    return process->is_asked;
}

void rules_process_release(struct rules_process *process)
{
    process->is_done = true;
    hosted_bot_dismiss(process->bot);
    hosted_bot_release(process->bot);
}
