#include "client/player/visit.h"

#include "client/player/remote_match.h"
#include "common/host/stop_signals.h"
#include "protocol/fields.h"
#include "protocol/notice.h"
#include "protocol/result_text.h"

#include <stdlib.h>

struct visit {
    const struct visit_plan *plan;
    uv_loop_t *loop;
    struct daemon_link daemon;
    struct stop_signals signals;
    struct remote_match *match;
    int64_t games_played;
    char *last_match;
    struct buffer result; /* shown once the bot has had its last word */
    bool has_ended;
    bool succeeded;
    struct error *err;
};

static void leave_match(struct visit *visit)
{
    if (visit->match)
        remote_match_release(visit->match);
    visit->match = NULL;
}

/* Unless it succeeded, the visit's error is set already. */
static void end_visit(struct visit *visit, bool succeeded)
{
    visit->has_ended = true;
    visit->succeeded = succeeded;
    leave_match(visit);
    daemon_link_close(&visit->daemon);
}

static void fail(struct visit *visit, enum error_code code, const char *cause)
{
    if (!visit->has_ended)
        end_visit(visit, error_set(visit->err, code, "%s", cause));
}

/* Said outright, so that the others need not wait out the grace period. */
static void resign(struct visit *visit, const char *detail)
{
    struct request forfeit = request_of_type(REQUEST_FORFEIT);
    forfeit.forfeit.verdict = VERDICT_RESIGNED;
    forfeit.forfeit.detail = detail;
    daemon_link_send_request(&visit->daemon, &forfeit);
}

static void on_hosting_failure(void *visit, const char *detail)
{
    resign(visit, "its own machine could not start it");
    fail(visit, ERROR_SYSTEM, detail);
}

static void print_result(void *owner)
{
    struct visit *visit = owner;
    fputs(buffer_text(&visit->result), stdout);
    fflush(stdout);
    visit->result.length = 0;
}

static void on_start(struct visit *visit, json_t *message)
{
    if (visit->match && remote_match_resume(visit->match, message))
        return;
    const struct visit_plan *plan = visit->plan;
    struct remote_match_setup setup = {
        .loop = visit->loop,
        .host = plan->host,
        .entry = plan->entry,
        .budgets = plan->budgets,
        .daemon = &visit->daemon,
        .shows_output = !plan->quiet,
        .on_failure = on_hosting_failure,
        .on_gone = print_result,
        .owner = visit,
    };
    struct error err;
    leave_match(visit);
    visit->match = remote_match_begin(&setup, message, &err);
    if (!visit->match)
        on_hosting_failure(visit, err.text);
}

static void write_result(struct visit *visit, const struct result *result, struct span line)
{
    struct buffer *text = &visit->result;
    if (visit->plan->json) {
        buffer_append(text, line.bytes, line.length);
        buffer_append_char(text, '\n');
    } else if (visit->plan->quiet) {
        result_summarise(result, text);
        buffer_append_char(text, '\n');
    } else {
        buffer_append_text(text, visit->games_played > 0 ? "\n" : "");
        result_draw(result, &(struct picture){.out = text, .colour = picture_wants_colour(stdout)});
    }
}

/* After a resume the daemon repeats the last `end`, in case it was missed. */
static bool is_repeated(struct visit *visit, const json_t *end)
{
    const char *id = fields_text(end, "match");
    if (!visit->match && id && visit->last_match && strcmp(id, visit->last_match) == 0)
        return true;
    free(visit->last_match);
    visit->last_match = id ? alloc_text(id) : NULL;
    return false;
}

static void on_end(struct visit *visit, json_t *message, struct span line)
{
    struct result result;
    struct error err;
    if (is_repeated(visit, message))
        return;
    if (!result_read(json_object_get(message, "result"), &result, &err)) {
        fail(visit, ERROR_SYSTEM, err.text);
        return;
    }
    write_result(visit, &result, line);
    if (visit->match)
        remote_match_pass_on(visit->match, message);
    else
        print_result(visit);
    leave_match(visit);

    bool is_tournament = visit->daemon.is_tournament;
    int64_t wanted = visit->plan->games > 0 || is_tournament ? visit->plan->games : 1;
    if (result_is_void(&result) && !is_tournament)
        end_visit(visit, error_set(visit->err, ERROR_SYSTEM, "the match is void: %s",
                                   result.detail ? result.detail : "the referee failed"));
    else if (!result_is_void(&result) && ++visit->games_played == wanted)
        end_visit(visit, true);
    else
        daemon_link_send_request(&visit->daemon, &visit->plan->join);
}

static bool is_code(const char *code, enum refusal refusal)
{
    return code && strcmp(code, refusal_name(refusal)) == 0;
}

static bool is_users_to_mend(const char *code)
{
    static const enum refusal refusals[] = {
        REFUSAL_BAD_NAME,     REFUSAL_NAME_IN_USE,  REFUSAL_BAD_PASSWORD,
        REFUSAL_UNKNOWN_GAME, REFUSAL_BAD_SETTINGS, REFUSAL_UNKNOWN_BOT,
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (is_code(code, refusals[i]))
            return true;
    }
    return false;
}

static const char *mend_for(const char *code)
{
    if (is_code(code, REFUSAL_BAD_PASSWORD))
        return "; give --name, and --password-file or REFEREE_PASSWORD";
    return is_code(code, REFUSAL_NAME_IN_USE) ? " with --name" : "";
}

static void on_error(struct visit *visit, json_t *message)
{
    const char *code = fields_text(message, "code");
    const char *text = fields_text(message, "message");
    enum verdict verdict;
    bool is_verdict = verdict_parse(code, &verdict);
    /* A join is repeated after a resume, and the bot's last words may have crossed the end. */
    bool is_echo = is_code(code, REFUSAL_ALREADY_JOINED) || (is_verdict && visit->last_match);
    if (is_verdict && visit->match)
        remote_match_pass_on(visit->match, message);
    else if (is_code(code, REFUSAL_TOURNAMENT_OVER))
        end_visit(visit, true);
    else if (!is_echo)
        end_visit(visit, error_set(visit->err, is_users_to_mend(code) ? ERROR_INPUT : ERROR_SYSTEM,
                                   "the referee refused (%s): %s%s", code ? code : "?",
                                   text ? text : "no cause given", mend_for(code)));
}

static void on_waiting(const json_t *message)
{
    const char *paused = fields_text(message, "paused");
    if (paused)
        error_warn("%s", paused);
    else
        fprintf(stderr, "waiting for %lld more to join\n",
                json_integer_value(json_object_get(message, "needs")));
}

static struct visit *visit_of(struct daemon_link *daemon)
{
    return CONTAINER_OF(daemon, struct visit, daemon);
}

static void on_message(struct daemon_link *daemon, json_t *message, struct span line)
{
    struct visit *visit = visit_of(daemon);
    const char *type = fields_text(message, "type");
    if (strcmp(type, "turn") == 0 && visit->match)
        remote_match_pass_on(visit->match, message);
    else if (strcmp(type, "start") == 0)
        on_start(visit, message);
    else if (strcmp(type, "end") == 0)
        on_end(visit, message, line);
    else if (strcmp(type, "error") == 0)
        on_error(visit, message);
    else if (strcmp(type, "waiting") == 0 && !visit->plan->quiet)
        on_waiting(message);
}

static void on_welcome(struct daemon_link *daemon, bool is_resumed)
{
    struct visit *visit = visit_of(daemon);
    if (visit->match && is_resumed) {
        remote_match_interrupt(visit->match);
    } else if (visit->match && !daemon->is_tournament) {
        fail(visit, ERROR_SYSTEM, "the connection to the referee was lost, and the match with it");
    } else {
        leave_match(visit);
        if (daemon->is_tournament && !is_resumed && !visit->plan->quiet)
            fputs("waiting for the tournament's next match\n", stderr);
        daemon_link_send_request(daemon, &visit->plan->join);
    }
}

static void on_link_failure(struct daemon_link *daemon, const struct error *err)
{
    fail(visit_of(daemon), err->code, err->text);
}

static void on_stop_signal(struct stop_signals *signals)
{
    struct visit *visit = CONTAINER_OF(signals, struct visit, signals);
    if (visit->match)
        resign(visit, "its `player` was stopped");
    fail(visit, ERROR_SYSTEM, "stopped");
}

bool visit_daemon(const struct visit_plan *plan, struct error *err)
{
    static const struct daemon_link_events events = {on_welcome, on_message, on_link_failure};
    struct visit visit = {
        .plan = plan,
        .loop = uv_default_loop(),
        .daemon = {.events = &events,
                   .address = plan->address,
                   .hello = plan->hello,
                   .patience_ms = plan->patience_ms,
                   .quiet = plan->quiet},
        .err = err,
    };
    if (!daemon_link_open(&visit.daemon, visit.loop, err))
        return false;
    stop_signals_open(&visit.signals, visit.loop, on_stop_signal);
    uv_run(visit.loop, UV_RUN_DEFAULT);

    stop_signals_close(&visit.signals);
    uv_run(visit.loop, UV_RUN_DEFAULT);
    buffer_free(&visit.result);
    free(visit.last_match);
    return visit.succeeded;
}
