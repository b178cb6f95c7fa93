#include "client/player/remote_match.h"

#include "common/base/writer.h"
#include "common/sandbox/hosted_bot.h"
#include "common/sandbox/live_output.h"
#include "protocol/client_message.h"
#include "protocol/fields.h"
#include "protocol/server_message.h"

#include <stdlib.h>

struct remote_match {
    struct remote_match_setup setup;
    struct hosted_bot *bot;
    struct live_output output;
    struct budget budget;
    char *id;
    int64_t open_turn; /* or CLIENT_ABSENT */
    struct buffer line;

    /* For a resume. */
    bool is_interrupted;
    bool awaits_same_turn; /* the daemon has yet to say whether it has the last answer */
    int64_t last_turn;     /* that the bot was given */
    size_t events_known;
    json_t *missed_events;
    struct buffer ready;
    struct buffer answer; /* to last_turn */
    struct buffer forfeit;
};

static void send_kept(struct remote_match *match, const struct buffer *line)
{
    if (!match->is_interrupted)
        daemon_link_send(match->setup.daemon, (struct span){line->bytes, line->length});
}

static void send_to_daemon(struct remote_match *match, struct client_message message,
                           struct buffer *kept)
{
    if (message.type != CLIENT_READY)
        message.usage = hosted_bot_usage(match->bot);
    kept->length = 0;
    client_message_write(&message, kept);
    if (kept != &match->answer || !match->awaits_same_turn)
        send_kept(match, kept);
}

static void send_to_bot(struct remote_match *match)
{
    hosted_bot_send(match->bot, (struct span){match->line.bytes, match->line.length});
}

static void forfeit(struct remote_match *match, enum verdict verdict, const char *cause)
{
    /* Short enough for one line, even if every character needs an escape. */
    enum {
        CAUSE_MAX_BYTES = 2000
    };
    struct error failure;
    if (hosted_bot_was_let_down(match->bot, verdict_as_incident(verdict), cause, &failure)) {
        hosted_bot_dismiss(match->bot);
        match->setup.on_failure(match->setup.owner, failure.text);
        return;
    }
    size_t length = strlen(cause);
    AUTO(buffer) detail = {0};
    if (length > CAUSE_MAX_BYTES)
        buffer_printf(&detail, "%.*s\n...%s", CAUSE_MAX_BYTES / 4, cause,
                      cause + length - CAUSE_MAX_BYTES * 3 / 4);
    else
        buffer_append_text(&detail, cause);
    hosted_bot_explain(match->bot, verdict_as_incident(verdict), cause, &detail);

    struct client_message message = client_message_of_type(CLIENT_FORFEIT);
    message.forfeit.verdict = verdict;
    message.forfeit.detail = buffer_text(&detail);
    send_to_daemon(match, message, &match->forfeit);
    hosted_bot_dismiss(match->bot);
}

/* Named, so that an answer which is overtaken by the end is ignored rather than refused. */
static void send_action(struct remote_match *match, struct client_message action)
{
    if (!action.action.match)
        action.action.match = match->id;
    if (action.action.turn == CLIENT_ABSENT)
        action.action.turn = match->open_turn;
    bool is_answer = action.action.turn == match->open_turn && match->open_turn != CLIENT_ABSENT;
    if (is_answer)
        match->open_turn = CLIENT_ABSENT;
    send_to_daemon(match, action, is_answer ? &match->answer : &match->line);
}

static void on_client_message(struct remote_match *match, const struct client_message *message)
{
    switch (message->type) {
    case CLIENT_ACTION:
        send_action(match, *message);
        break;
    case CLIENT_READY:
        send_to_daemon(match, *message, &match->ready);
        break;
    case CLIENT_FORFEIT:
        forfeit(match, message->forfeit.verdict,
                message->forfeit.detail ? message->forfeit.detail : "");
        break;
    case CLIENT_PING:
        match->line.length = 0;
        server_message_write_pong(&match->line);
        hosted_bot_reply(match->bot, (struct span){match->line.bytes, match->line.length});
        break;
    case CLIENT_LEAVE:
    case CLIENT_PONG:
        break;
    case CLIENT_HELLO:
    case CLIENT_JOIN:
        forfeit(match, VERDICT_BAD_MESSAGE,
                "it sent `hello` or `join`, but `player` does that; a bot begins at `start`");
        break;
    }
}

static void on_line(void *match, struct span line)
{
    struct client_message message;
    struct error err;
    if (!client_message_parse(line, &message, &err)) {
        forfeit(match, VERDICT_BAD_MESSAGE, err.text);
        return;
    }
    on_client_message(match, &message);
    client_message_free(&message);
}

static void on_long_line(void *match)
{
    struct error err;
    client_message_refuse_long_line(&err);
    forfeit(match, VERDICT_BAD_MESSAGE, err.text);
}

static void on_incident(void *match, const struct incident *incident)
{
    forfeit(match, verdict_of_incident(incident->kind), incident->detail);
}

static void on_failure(void *owner, const char *detail)
{
    const struct remote_match *match = owner;
    match->setup.on_failure(match->setup.owner, detail);
}

static void on_output(void *owner, struct span output)
{
    struct remote_match *match = owner;
    if (match->setup.shows_output)
        live_output_add(&match->output, output);
}

static void free_match(struct remote_match *match)
{
    live_output_finish(&match->output);
    buffer_free(&match->line);
    buffer_free(&match->ready);
    buffer_free(&match->answer);
    buffer_free(&match->forfeit);
    json_decref(match->missed_events);
    free(match->id);
    free(match);
}

static void on_gone(void *owner, const struct bot_log *log)
{
    (void)log;
    struct remote_match *match = owner;
    struct remote_match_setup setup = match->setup;
    free_match(match);
    setup.on_gone(setup.owner);
}

static int64_t tighter(int64_t daemons, const struct budget_list *flag)
{
    int64_t own = budget_list_value(flag, 0, NO_LIMIT);
    return own != NO_LIMIT && (daemons == NO_LIMIT || own < daemons) ? own : daemons;
}

static void send_json_to_bot(struct remote_match *match, const json_t *message)
{
    match->line.length = 0;
    writer_json(&match->line, message);
    buffer_append_char(&match->line, '\n');
    send_to_bot(match);
}

static void send_start(struct remote_match *match, json_t *start)
{
    budget_write(&match->budget, &match->line);
    json_object_set_new(start, "budget",
                        json_loadb(match->line.bytes, match->line.length, 0, NULL));
    send_json_to_bot(match, start);
}

struct remote_match *remote_match_begin(const struct remote_match_setup *setup, json_t *start,
                                        struct error *err)
{
    static const struct hosted_bot_events events = {
        on_line, on_long_line, on_incident, on_failure, on_output, on_gone,
    };
    struct server_message_start terms;
    if (!server_message_read_start(start, &terms, err))
        return NULL;
    struct remote_match *match = alloc_zeroed(1, sizeof *match);
    match->setup = *setup;
    match->id = alloc_text(terms.match);
    match->open_turn = CLIENT_ABSENT;
    match->events_known = json_array_size(json_object_get(start, "events"));
    match->missed_events = json_array();
    match->output = (struct live_output){.name = setup->entry->name, .seat = terms.seat};
    match->budget = (struct budget){
        .cpu_ms = tighter(terms.budget.cpu_ms, &setup->budgets->cpu_ms),
        .wall_ms = terms.budget.wall_ms,
        .memory_kb = tighter(terms.budget.memory_kb, &setup->budgets->memory_kb),
    };
    struct hosted_bot_request request = {
        .loop = setup->loop,
        .host = setup->host,
        .entry = setup->entry,
        .budget = match->budget,
        .events = &events,
        .owner = match,
    };
    match->bot = hosted_bot_start(&request, err);
    if (!match->bot) {
        free_match(match);
        return NULL;
    }
    send_start(match, start);
    return match;
}

void remote_match_interrupt(struct remote_match *match)
{
    match->is_interrupted = true;
}

bool remote_match_resume(struct remote_match *match, const json_t *start)
{
    const char *id = fields_text(start, "match");
    if (!id || strcmp(id, match->id) != 0 || !json_is_true(json_object_get(start, "resumed")))
        return false;
    const json_t *events = json_object_get(start, "events");
    for (; match->events_known < json_array_size(events); match->events_known++)
        json_array_append(match->missed_events, json_array_get(events, match->events_known));
    match->is_interrupted = false;
    match->awaits_same_turn = true;
    send_kept(match, &match->ready);
    send_kept(match, &match->forfeit);
    return true;
}

static void add_missed_events(struct remote_match *match, json_t *message)
{
    json_t *events = json_object_get(message, "events");
    match->events_known += json_array_size(events);
    if (json_array_size(match->missed_events) == 0)
        return;
    json_array_extend(match->missed_events, events);
    json_object_set_new(message, "events", match->missed_events);
    match->missed_events = json_array();
}

/* We know the CPU that is left better than the daemon, which has only our last report. */
static void pass_on_turn(struct remote_match *match, json_t *turn)
{
    int64_t cpu_left_ms = budget_left(match->budget.cpu_ms, hosted_bot_usage(match->bot).cpu_ms);
    int64_t number = json_integer_value(json_object_get(turn, "turn"));
    match->awaits_same_turn = false;
    if (number == match->last_turn) {
        send_kept(match, &match->answer);
        return;
    }
    match->open_turn = number;
    match->last_turn = number;
    match->answer.length = 0;
    add_missed_events(match, turn);
    if (cpu_left_ms != NO_LIMIT)
        json_object_set_new(turn, "cpu_left_ms", json_integer(cpu_left_ms));
    send_json_to_bot(match, turn);
}

static void explain_verdict(struct remote_match *match, const json_t *error)
{
    enum verdict verdict;
    AUTO(buffer) explanation = {0};
    const char *detail = fields_text(error, "message");
    if (detail && verdict_parse(fields_text(error, "code"), &verdict))
        hosted_bot_explain(match->bot, verdict_as_incident(verdict), detail, &explanation);
    if (explanation.length > 0 && !strstr(detail, buffer_text(&explanation)))
        fprintf(stderr, "%s\n", buffer_text(&explanation) + 1);
}

void remote_match_pass_on(struct remote_match *match, json_t *message)
{
    const char *type = fields_text(message, "type");
    if (strcmp(type, "turn") == 0) {
        pass_on_turn(match, message);
        return;
    }
    add_missed_events(match, message);
    send_json_to_bot(match, message);
    if (strcmp(type, "error") == 0) {
        explain_verdict(match, message);
        hosted_bot_dismiss(match->bot);
    }
}

void remote_match_release(struct remote_match *match)
{
    hosted_bot_release(match->bot);
}
