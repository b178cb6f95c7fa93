#include "client/player/visit.h"

#include "client/player/remote_match.h"
#include "common/host/stop_signals.h"
#include "protocol/fields.h"
#include "protocol/notice.h"
#include "protocol/result_text.h"

#include <errno.h>
#include <unistd.h>

enum {
    DAEMON_LINE_MAX_BYTES = 256 << 20,
    CONNECT_SECONDS = 10,
};

struct visit {
    const struct visit_plan *plan;
    uv_loop_t *loop;
    struct line_stream daemon;
    struct stop_signals signals;
    struct remote_match *match;
    int64_t games_played;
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
    line_stream_close(&visit->daemon);
}

static void fail(struct visit *visit, enum error_code code, const char *cause)
{
    if (!visit->has_ended)
        end_visit(visit, error_set(visit->err, code, "%s", cause));
}

static void send_request(struct visit *visit, const struct request *request)
{
    struct buffer line = {0};
    request_write(request, &line);
    line_stream_send(&visit->daemon, (struct span){line.bytes, line.length});
    buffer_free(&line);
}

/* Said outright, so that the others need not wait out the grace period. */
static void resign(struct visit *visit, const char *detail)
{
    struct request forfeit = request_of_type(REQUEST_FORFEIT);
    forfeit.forfeit.verdict = VERDICT_RESIGNED;
    forfeit.forfeit.detail = detail;
    send_request(visit, &forfeit);
}

static void on_hosting_failure(void *visit, const char *detail)
{
    resign(visit, "its own machine could not start it");
    fail(visit, ERROR_SYSTEM, detail);
}

static void on_start(struct visit *visit, json_t *message)
{
    const struct visit_plan *plan = visit->plan;
    struct remote_match_setup setup = {
        .loop = visit->loop,
        .host = plan->host,
        .entry = plan->entry,
        .budgets = plan->budgets,
        .daemon = &visit->daemon,
        .shows_output = !plan->quiet,
        .on_failure = on_hosting_failure,
        .owner = visit,
    };
    struct error err;
    leave_match(visit);
    visit->match = remote_match_begin(&setup, message, &err);
    if (!visit->match)
        on_hosting_failure(visit, err.text);
}

static void show_result(const struct visit *visit, const struct result *result, struct span line)
{
    struct buffer text = {0};
    if (visit->plan->json) {
        buffer_append(&text, line.bytes, line.length);
        buffer_append_char(&text, '\n');
    } else if (visit->plan->quiet) {
        result_summarise(result, &text);
        buffer_append_char(&text, '\n');
    } else {
        buffer_append_text(&text, visit->games_played > 0 ? "\n" : "");
        result_draw(result,
                    &(struct picture){.out = &text, .colour = picture_wants_colour(stdout)});
    }
    fputs(buffer_text(&text), stdout);
    fflush(stdout);
    buffer_free(&text);
}

static void on_end(struct visit *visit, const json_t *message, struct span line)
{
    struct result result;
    struct error err;
    leave_match(visit);
    if (!result_read(json_object_get(message, "result"), &result, &err)) {
        fail(visit, ERROR_SYSTEM, err.text);
        return;
    }
    show_result(visit, &result, line);
    if (result_is_void(&result))
        end_visit(visit, error_set(visit->err, ERROR_SYSTEM, "the match is void: %s",
                                   result.detail ? result.detail : "the referee failed"));
    else if (++visit->games_played == visit->plan->games)
        end_visit(visit, true);
    else
        send_request(visit, &visit->plan->join);
}

static bool is_users_to_mend(const char *code)
{
    static const enum refusal refusals[] = {
        REFUSAL_BAD_NAME,     REFUSAL_NAME_IN_USE, REFUSAL_UNKNOWN_GAME,
        REFUSAL_BAD_SETTINGS, REFUSAL_UNKNOWN_BOT,
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        if (strcmp(code, refusal_name(refusals[i])) == 0)
            return true;
    }
    return false;
}

static void on_error(struct visit *visit, json_t *message, struct span line)
{
    const char *code = fields_text(message, "code");
    const char *text = fields_text(message, "message");
    enum verdict verdict;
    if (verdict_parse(code, &verdict) && visit->match) {
        remote_match_pass_on(visit->match, message, line);
        return;
    }
    /* The bot's `ready` may have crossed the end of the last match. */
    if (verdict_parse(code, &verdict) && visit->games_played > 0)
        return;
    bool is_name = code && strcmp(code, refusal_name(REFUSAL_NAME_IN_USE)) == 0;
    error_set(visit->err, code && is_users_to_mend(code) ? ERROR_INPUT : ERROR_SYSTEM,
              "the referee refused (%s): %s%s", code ? code : "?", text ? text : "no cause given",
              is_name ? " with --name" : "");
    end_visit(visit, false);
}

static void on_message(struct visit *visit, json_t *message, struct span line)
{
    const char *type = fields_text(message, "type");
    bool is_end = strcmp(type, "end") == 0;
    if ((strcmp(type, "turn") == 0 || is_end) && visit->match)
        remote_match_pass_on(visit->match, message, line);

    if (is_end) {
        on_end(visit, message, line);
    } else if (strcmp(type, "welcome") == 0) {
        send_request(visit, &visit->plan->join);
    } else if (strcmp(type, "waiting") == 0 && !visit->plan->quiet) {
        fprintf(stderr, "waiting for %lld more to join\n",
                json_integer_value(json_object_get(message, "needs")));
    } else if (strcmp(type, "start") == 0) {
        on_start(visit, message);
    } else if (strcmp(type, "error") == 0) {
        on_error(visit, message, line);
    } else if (strcmp(type, "ping") == 0) {
        struct request pong = request_of_type(REQUEST_PONG);
        send_request(visit, &pong);
    }
}

static struct visit *visit_of(struct line_stream *daemon)
{
    return CONTAINER_OF(daemon, struct visit, daemon);
}

static void on_long_line(struct line_stream *daemon)
{
    fail(visit_of(daemon), ERROR_SYSTEM,
         "what answers there is not a referee; check the address in --connect");
}

static void on_line(struct line_stream *daemon, struct span line)
{
    struct error err;
    json_t *message = fields_parse_message(line, &err);
    if (message)
        on_message(visit_of(daemon), message, line);
    else
        on_long_line(daemon);
    json_decref(message);
}

static void on_closed(struct line_stream *daemon, enum line_stream_end end)
{
    (void)end;
    fail(visit_of(daemon), ERROR_SYSTEM, "the connection to the referee was lost");
}

static void on_stop_signal(struct stop_signals *signals)
{
    struct visit *visit = CONTAINER_OF(signals, struct visit, signals);
    if (visit->match)
        resign(visit, "its `player` was stopped");
    fail(visit, ERROR_SYSTEM, "stopped");
}

static int connect_to(const struct address *address, struct error *err)
{
    struct sockaddr_storage resolved[ADDRESS_MAX_RESOLVED];
    size_t count = address_resolve(address, resolved, err);
    for (size_t i = 0; i < count; i++) {
        int descriptor = socket(resolved[i].ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        struct timeval patience = {.tv_sec = CONNECT_SECONDS};
        if (descriptor >= 0 &&
            setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
            connect(descriptor, (struct sockaddr *)&resolved[i], sizeof resolved[i]) == 0)
            return descriptor;
        error_set(err, ERROR_SYSTEM,
                  "cannot connect to %s:%u: %s; is `referee serve` running there?", address->host,
                  address->port, strerror(errno == EINPROGRESS ? ETIMEDOUT : errno));
        if (descriptor >= 0)
            close(descriptor);
    }
    return -1;
}

bool visit_daemon(const struct visit_plan *plan, struct error *err)
{
    static const struct line_stream_events events = {on_line, on_long_line, on_closed};
    int descriptor = connect_to(&plan->address, err);
    if (descriptor < 0)
        return false;
    struct visit visit = {.plan = plan, .loop = uv_default_loop(), .err = err};
    stop_signals_open(&visit.signals, visit.loop, on_stop_signal);
    uv_tcp_init(visit.loop, &visit.daemon.tcp);
    uv_tcp_open(&visit.daemon.tcp, descriptor);
    uv_tcp_nodelay(&visit.daemon.tcp, 1);
    line_stream_init(&visit.daemon, DAEMON_LINE_MAX_BYTES, &events);
    line_stream_start(&visit.daemon);
    send_request(&visit, &plan->hello);
    uv_run(visit.loop, UV_RUN_DEFAULT);

    stop_signals_close(&visit.signals);
    uv_run(visit.loop, UV_RUN_DEFAULT);
    return visit.succeeded;
}
