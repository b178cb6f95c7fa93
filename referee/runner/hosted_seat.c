#include "referee/runner/hosted_seat.h"

#include "common/sandbox/hosted_bot.h"
#include "protocol/server_message.h"
#include "referee/rules/source.h"

#include <stdlib.h>

struct hosted_seat {
    struct seat seat;
    struct hosted_bot *bot;
};

static struct hosted_bot *bot_in(struct seat *seat)
{
    return CONTAINER_OF(seat, struct hosted_seat, seat)->bot;
}

static void send_line(struct seat *seat, enum match_message_type type, struct span line)
{
    hosted_bot_send(bot_in(seat), line);
    if (type == MESSAGE_VERDICT)
        hosted_bot_dismiss(bot_in(seat));
}

static struct usage usage(struct seat *seat)
{
    return hosted_bot_usage(bot_in(seat));
}

static bool inspect(struct seat *seat, struct fault *fault)
{
    struct incident incident;
    return hosted_bot_is_over_budget(bot_in(seat), &incident) &&
           fault_set(fault, verdict_of_incident(incident.kind), "%s", incident.detail);
}

static int64_t hindered_ns(struct seat *seat, bool is_thinking)
{
    return hosted_bot_hindered_ns(bot_in(seat), is_thinking);
}

static void explain(struct seat *seat, enum verdict verdict, const char *detail, struct buffer *out)
{
    hosted_bot_explain(bot_in(seat), verdict_as_incident(verdict), detail, out);
}

static void describe(struct seat *seat, struct buffer *out)
{
    hosted_bot_write_fields(bot_in(seat), out);
}

static bool release(struct seat *seat)
{
    /* Whoever stopped the referee is waiting. */
    if (seat->table->match->void_detail)
        hosted_bot_dismiss(bot_in(seat));
    hosted_bot_release(bot_in(seat));
    return false;
}

static void answer_ping(struct seat *seat)
{
    AUTO(buffer) pong = {0};
    server_message_write_pong(&pong);
    hosted_bot_reply(bot_in(seat), (struct span){pong.bytes, pong.length});
}

/* Returns whether the match is now void, because this fault may be the machine's doing. */
static bool excuse(struct seat *seat, enum verdict verdict, const char *detail)
{
    struct error cause;
    bool is_first_fault = seat->table->match->seats[seat->index].verdict == VERDICT_OK;
    if (!is_first_fault ||
        !hosted_bot_was_let_down(bot_in(seat), verdict_as_incident(verdict), detail, &cause))
        return false;
    table_void(seat->table, cause.text);
    return true;
}

static void on_line(void *seat, struct span line)
{
    struct client_message message;
    struct error err;
    if (!client_message_parse(line, &message, &err)) {
        table_fault(seat, VERDICT_BAD_MESSAGE, err.text);
        return;
    }
    bool is_excused = message.type == CLIENT_FORFEIT &&
                      excuse(seat, message.forfeit.verdict, message.forfeit.detail);
    if (message.type == CLIENT_PING)
        answer_ping(seat);
    else if (message.type != CLIENT_PONG && !is_excused)
        table_receive(seat, &message);
    client_message_free(&message);
}

static void on_long_line(void *seat)
{
    struct error err;
    client_message_refuse_long_line(&err);
    table_fault(seat, VERDICT_BAD_MESSAGE, err.text);
}

static void on_incident(void *seat, const struct incident *incident)
{
    enum verdict verdict = verdict_of_incident(incident->kind);
    if (!excuse(seat, verdict, incident->detail))
        table_fault(seat, verdict, incident->detail);
}

static void on_failure(void *owner, const char *detail)
{
    const struct seat *seat = owner;
    table_void(seat->table, detail);
}

static void on_output(void *owner, struct span output)
{
    const struct seat *seat = owner;
    seat->table->events->on_output(seat->table, seat->index, output);
}

static void on_gone(void *owner, const struct bot_log *log)
{
    struct seat *seat = owner;
    bot_log_write(log, &seat->table->places[seat->index].log);
    table_seat_left(seat);
    free(CONTAINER_OF(seat, struct hosted_seat, seat));
}

static const struct seat_kind hosted_kind = {
    .send = send_line,
    .usage = usage,
    .inspect = inspect,
    .hindered_ns = hindered_ns,
    .explain = explain,
    .describe = describe,
    .release = release,
};

static const struct hosted_bot_events quiet_events = {
    on_line, on_long_line, on_incident, on_failure, NULL, on_gone,
};

static const struct hosted_bot_events watched_events = {
    on_line, on_long_line, on_incident, on_failure, on_output, on_gone,
};

struct seat *hosted_seat_start(struct table *table, const struct table_plan *plan, unsigned index,
                               struct error *err)
{
    const struct entry *rivals[GAME_MAX_PLAYERS + 2] = {0};
    const struct rules_source *rules = rules_source_of(table->match->timeline->game);
    unsigned count = 0;
    if (rules)
        rivals[count++] = rules->entry;
    for (unsigned seat = 0; seat < table->match->timeline->players; seat++) {
        if (plan->occupants[seat].entry)
            rivals[count++] = plan->occupants[seat].entry;
    }
    struct hosted_seat *hosted = alloc_zeroed(1, sizeof *hosted);
    hosted->seat.kind = &hosted_kind;
    struct hosted_bot_request request = {
        .loop = table->loop->uv,
        .host = plan->host,
        .entry = plan->occupants[index].entry,
        .rivals = rivals,
        .budget = table->match->seats[index].budget,
        .events = table->events->on_output ? &watched_events : &quiet_events,
        .owner = &hosted->seat,
    };
    hosted->bot = hosted_bot_start(&request, err);
    if (hosted->bot)
        return &hosted->seat;
    free(hosted);
    return NULL;
}
