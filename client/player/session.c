#include "client/player/session.h"

#include "client/player/remote_match.h"
#include "common/games/registry.h"
#include "common/io/stop_signals.h"
#include "protocol/fields.h"
#include "protocol/result_text.h"
#include "protocol/server_message.h"

#include <stdlib.h>

struct session {
    const struct session_plan *plan;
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

static void leave_match(struct session *session)
{
    if (session->match)
        remote_match_release(session->match);
    session->match = NULL;
}

/* Unless it succeeded, the session's error is set already. */
static void end_session(struct session *session, bool succeeded)
{
    session->has_ended = true;
    session->succeeded = succeeded;
    leave_match(session);
    daemon_link_close(&session->daemon);
}

static void fail(struct session *session, enum error_code code, const char *cause)
{
    if (!session->has_ended)
        end_session(session, error_set(session->err, code, "%s", cause));
}

/* Said outright, so that the others need not wait out the grace period. */
static void resign(struct session *session, const char *detail)
{
    struct client_message forfeit = client_message_of_type(CLIENT_FORFEIT);
    forfeit.forfeit.verdict = VERDICT_RESIGNED;
    forfeit.forfeit.detail = detail;
    daemon_link_send_message(&session->daemon, &forfeit);
}

static void on_hosting_failure(void *session, const char *detail)
{
    resign(session, "its own machine could not start it");
    fail(session, ERROR_SYSTEM, detail);
}

static void print_result(void *owner)
{
    struct session *session = owner;
    fputs(buffer_text(&session->result), stdout);
    fflush(stdout);
    session->result.length = 0;
}

static void on_start(struct session *session, json_t *message)
{
    if (session->match && remote_match_resume(session->match, message))
        return;
    const struct session_plan *plan = session->plan;
    struct remote_match_setup setup = {
        .loop = session->loop,
        .host = plan->host,
        .entry = plan->entry,
        .budgets = plan->budgets,
        .daemon = &session->daemon,
        .shows_output = !plan->quiet,
        .on_failure = on_hosting_failure,
        .on_gone = print_result,
        .owner = session,
    };
    struct error err;
    leave_match(session);
    session->match = remote_match_begin(&setup, message, &err);
    if (!session->match)
        on_hosting_failure(session, err.text);
}

static void write_result(struct session *session, const struct result *result, struct span line)
{
    struct buffer *text = &session->result;
    struct error unknown;
    const struct game *game = game_find(session->plan->join.join.game, &unknown);
    if (session->plan->json) {
        buffer_append(text, line.bytes, line.length);
        buffer_append_char(text, '\n');
    } else if (session->plan->quiet) {
        result_summarise(result, game, text);
        buffer_append_char(text, '\n');
    } else {
        buffer_append_text(text, session->games_played > 0 ? "\n" : "");
        result_draw(result, game,
                    &(struct text_style){.out = text, .colour = stream_wants_colour(stdout)});
    }
}

/* After a resume the daemon repeats the last `end`, in case it was missed. */
static bool is_repeated(struct session *session, const json_t *end)
{
    const char *id = fields_text(end, "match");
    if (!session->match && id && session->last_match && strcmp(id, session->last_match) == 0)
        return true;
    free(session->last_match);
    session->last_match = id ? alloc_text(id) : NULL;
    return false;
}

static void on_end(struct session *session, json_t *message, struct span line)
{
    struct result result;
    struct error err;
    if (is_repeated(session, message))
        return;
    if (!result_read(json_object_get(message, "result"), &result, &err)) {
        fail(session, ERROR_SYSTEM, err.text);
        return;
    }
    write_result(session, &result, line);
    if (session->match)
        remote_match_pass_on(session->match, message);
    else
        print_result(session);
    leave_match(session);

    bool is_tournament = session->daemon.is_tournament;
    int64_t wanted = session->plan->games > 0 || is_tournament ? session->plan->games : 1;
    if (result_is_void(&result) && !is_tournament)
        end_session(session, error_set(session->err, ERROR_SYSTEM, "the match is void: %s",
                                       result.detail ? result.detail : "the referee failed"));
    else if (!result_is_void(&result) && ++session->games_played == wanted)
        end_session(session, true);
    else
        daemon_link_send_message(&session->daemon, &session->plan->join);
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

static void on_error(struct session *session, json_t *message)
{
    const char *code = fields_text(message, "code");
    const char *text = fields_text(message, "message");
    enum verdict verdict;
    bool is_verdict = verdict_parse(code, &verdict);
    /* A join is repeated after a resume, and the bot's last words may have crossed the end. */
    bool is_echo = is_code(code, REFUSAL_ALREADY_JOINED) || (is_verdict && session->last_match);
    if (is_verdict && session->match)
        remote_match_pass_on(session->match, message);
    else if (is_code(code, REFUSAL_TOURNAMENT_OVER))
        end_session(session, true);
    else if (!is_echo)
        end_session(session,
                    error_set(session->err, is_users_to_mend(code) ? ERROR_INPUT : ERROR_SYSTEM,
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

static struct session *session_of(struct daemon_link *daemon)
{
    return CONTAINER_OF(daemon, struct session, daemon);
}

static void on_message(struct daemon_link *daemon, json_t *message, struct span line)
{
    struct session *session = session_of(daemon);
    const char *type = fields_text(message, "type");
    if (strcmp(type, "turn") == 0 && session->match)
        remote_match_pass_on(session->match, message);
    else if (strcmp(type, "start") == 0)
        on_start(session, message);
    else if (strcmp(type, "end") == 0)
        on_end(session, message, line);
    else if (strcmp(type, "error") == 0)
        on_error(session, message);
    else if (strcmp(type, "waiting") == 0 && !session->plan->quiet)
        on_waiting(message);
}

static void on_welcome(struct daemon_link *daemon, bool is_resumed)
{
    struct session *session = session_of(daemon);
    if (session->match && is_resumed) {
        remote_match_interrupt(session->match);
    } else if (session->match && !daemon->is_tournament) {
        fail(session, ERROR_SYSTEM,
             "the connection to the referee was lost, and the match with it");
    } else {
        leave_match(session);
        if (daemon->is_tournament && !is_resumed && !session->plan->quiet)
            fputs("waiting for the tournament's next match\n", stderr);
        daemon_link_send_message(daemon, &session->plan->join);
    }
}

static void on_link_failure(struct daemon_link *daemon, const struct error *err)
{
    fail(session_of(daemon), err->code, err->text);
}

static void on_stop_signal(struct stop_signals *signals)
{
    struct session *session = CONTAINER_OF(signals, struct session, signals);
    if (session->match)
        resign(session, "its `player` was stopped");
    fail(session, ERROR_SYSTEM, "stopped");
}

bool session_daemon(const struct session_plan *plan, struct error *err)
{
    static const struct daemon_link_events events = {on_welcome, on_message, on_link_failure};
    struct session session = {
        .plan = plan,
        .loop = uv_default_loop(),
        .daemon = {.events = &events,
                   .address = plan->address,
                   .trust = {.fingerprint = plan->fingerprint, .host = plan->address.host},
                   .no_tls = plan->no_tls,
                   .hello = plan->hello,
                   .patience_ms = plan->patience_ms,
                   .quiet = plan->quiet},
        .err = err,
    };
    if (!daemon_link_open(&session.daemon, session.loop, err))
        return false;
    stop_signals_open(&session.signals, session.loop, on_stop_signal);
    uv_run(session.loop, UV_RUN_DEFAULT);

    stop_signals_close(&session.signals);
    uv_run(session.loop, UV_RUN_DEFAULT);
    tls_trust_free(&session.daemon.trust);
    buffer_free(&session.result);
    free(session.last_match);
    return session.succeeded;
}
