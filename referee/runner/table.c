#include "referee/runner/table.h"

#include "common/games/staff/description.h"
#include "referee/rules/process.h"
#include "referee/runner/hosted_seat.h"

#include <stdlib.h>
#include <time.h>

static unsigned players_at(const struct table *table)
{
    return table->match->timeline->players;
}

static void free_table(struct table *table)
{
    for (unsigned i = 0; i < players_at(table); i++) {
        buffer_free(&table->places[i].description);
        buffer_free(&table->places[i].log);
    }
    if (table->loop->keep_match)
        table->loop->keep_match(table->loop->keeper, table->match);
    else
        match_free(table->match);
    free(table);
}

static void finish(struct table *table)
{
    loop_remove_deadline(table->loop, &table->deadline);
    table->events->on_done(table);
    free_table(table);
}

static void explain_fault(struct table *table, struct seat *seat)
{
    const struct match_seat *judged = &table->match->seats[seat->index];
    AUTO(buffer) explanation = {0};
    seat->kind->explain(seat, judged->verdict, judged->detail, &explanation);
    if (explanation.length > 0 && !strstr(judged->detail, buffer_text(&explanation)))
        match_explain(table->match, seat->index, buffer_text(&explanation));
}

static void send_message(struct table *table, struct match_message message)
{
    struct table_place *place = &table->places[message.seat];
    struct seat *seat = place->seat;
    if (!seat)
        return;
    if (table->events->on_server_message)
        table->events->on_server_message(table, message);
    if (seat->kind->usage)
        match_set_usage(table->match, message.seat, seat->kind->usage(seat));
    if (message.type == MESSAGE_VERDICT && seat->kind->explain)
        explain_fault(table, seat);
    bool is_question = message.type == MESSAGE_START || message.type == MESSAGE_TURN;
    if (is_question && seat->kind->hindered_ns)
        place->hindered_when_asked_ns = seat->kind->hindered_ns(seat, false);

    struct buffer *line = &table->loop->outgoing;
    line->length = 0;
    match_write_message(table->match, message, line);
    seat->kind->send(seat, message.type, (struct span){line->bytes, line->length});
}

static void report_progress(struct table *table)
{
    size_t length = table->match->timeline->events.length;
    if (table->match->phase == MATCH_NEW)
        return;
    if (table->events->on_progress && length > table->events_reported)
        table->events->on_progress(table);
    table->events_reported = length;
}

static void step(struct table *table, const struct match_input *input, int64_t now_ns)
{
    bool is_new = table->match->phase == MATCH_NEW;
    struct match_effects effects = match_step(table->match, input, now_ns);
    if (is_new && table->match->phase != MATCH_NEW && table->events->on_begin)
        table->events->on_begin(table);
    table->deadline.at_ns = effects.wake_at_ns;
    report_progress(table);
    for (size_t i = 0; i < effects.message_count; i++)
        send_message(table, effects.messages[i]);
}

static void step_fault(struct table *table, unsigned seat, const struct fault *fault)
{
    struct match_input input = {
        .type = MATCH_FAULT,
        .seat = seat,
        .verdict = fault->verdict,
        .detail = fault->detail,
    };
    step(table, &input, loop_now_ns(table->loop));
}

/* A budget that was broken between turns must not escape because the game ended first. */
static void close_match(struct table *table)
{
    for (unsigned i = 0; i < players_at(table); i++) {
        struct seat *seat = table->places[i].seat;
        struct fault fault;
        if (seat && seat->kind->inspect && seat->kind->inspect(seat, &fault))
            step_fault(table, i, &fault);
        if (seat && seat->kind->usage)
            match_set_usage(table->match, i, seat->kind->usage(seat));
    }
    step(table, &(struct match_input){.type = MATCH_CLOSE}, loop_now_ns(table->loop));
}

static void release_seat(struct table *table, struct seat *seat)
{
    struct table_place *place = &table->places[seat->index];
    place->seat = NULL;
    seat->kind->describe(seat, &place->description);
    table->seats_present -= seat->kind->release(seat);
}

static void release_seats(struct table *table)
{
    for (unsigned i = 0; i < players_at(table); i++) {
        if (table->places[i].seat)
            release_seat(table, table->places[i].seat);
    }
    if (table->rules)
        rules_process_release(table->rules);
    table->rules = NULL;
    /* From the heartbeat, so that nobody up the stack is left holding a freed table. */
    if (table->seats_present == 0)
        table->deadline.at_ns = 0;
}

static void ask_rules(struct table *table)
{
    struct buffer *line = &table->loop->outgoing;
    line->length = 0;
    timeline_write_question(table->match->timeline, line);
    rules_process_ask(table->rules, (struct span){line->bytes, line->length});
}

/* `input` may be NULL. */
static void run(struct table *table, const struct match_input *input, int64_t now_ns)
{
    if (table->match->phase == MATCH_OVER)
        return;
    const struct timeline *timeline = table->match->timeline;
    if (input)
        step(table, input, now_ns);
    if (table->match->phase == MATCH_NEW && !timeline->is_waiting)
        step(table, &(struct match_input){.type = MATCH_BEGIN}, now_ns);
    if (timeline->is_waiting && !rules_process_is_asked(table->rules))
        ask_rules(table);
    if (table->match->phase == MATCH_CLOSING)
        close_match(table);
    if (table->match->phase == MATCH_OVER)
        release_seats(table);
}

static void run_for_seat(struct table *table, struct match_input input)
{
    if (table->match->phase == MATCH_OVER)
        return;
    const struct table_place *place = &table->places[input.seat];
    struct seat *seat = place->seat;
    int64_t now_ns = loop_now_ns(table->loop);
    input.excused_ns = loop_lateness_ns(table->loop, now_ns);
    if (seat && seat->kind->hindered_ns) {
        int64_t hindered_ns = seat->kind->hindered_ns(seat, input.type == MATCH_TICK);
        if (hindered_ns > place->hindered_when_asked_ns)
            input.excused_ns += hindered_ns - place->hindered_when_asked_ns;
    }
    if (seat && seat->kind->usage)
        match_set_usage(table->match, input.seat, seat->kind->usage(seat));
    run(table, &input, now_ns);
}

static void on_deadline(struct loop_deadline *deadline)
{
    struct table *table = CONTAINER_OF(deadline, struct table, deadline);
    for (unsigned seat = 0; seat < players_at(table); seat++)
        run_for_seat(table, (struct match_input){.type = MATCH_TICK, .seat = seat});
    if (table->match->phase == MATCH_OVER && table->seats_present == 0)
        finish(table);
}

static struct table *new_table(struct loop *loop, struct table_plan *plan)
{
    unsigned players = plan->match.timeline->players;
    for (unsigned i = 0; i < players; i++) {
        const struct entry *entry = plan->occupants[i].entry;
        bool is_watching = plan->occupants[i].client || (entry && entry->is_person);
        plan->match.timeline->watching_seats |= (uint32_t)is_watching << i;
        plan->match.timeline->searching_seats |= (uint32_t)(entry && entry->wants_snapshot) << i;
        plan->match.seats[i].is_metered = entry != NULL;
        plan->match.seats[i].lag_ms = entry ? 0 : plan->lag_ms;
        if (entry && entry->house_version > 0)
            plan->match.seats[i].lag_ms = HOUSE_SPARE_MS;
    }
    struct table *table = alloc_zeroed(1, sizeof *table + players * sizeof table->places[0]);
    table->loop = loop;
    table->match = match_new(&plan->match);
    table->events = plan->events;
    table->owner = plan->owner;
    table->deadline = (struct loop_deadline){.at_ns = MATCH_NEVER, .expired = on_deadline};
    loop_add_deadline(loop, &table->deadline);
    return table;
}

/* Returns why the match cannot be played, or NULL. The clients are seated even so, to hear it. */
static const char *fill_seats(struct table *table, const struct table_plan *plan, struct error *err)
{
    const char *failure = plan->failure;
    for (unsigned i = 0; i < players_at(table); i++) {
        const struct occupant *occupant = &plan->occupants[i];
        struct seat *seat = occupant->client;
        if (occupant->entry && !failure) {
            seat = hosted_seat_start(table, plan, i, err);
            failure = seat ? NULL : err->text;
        }
        if (seat) {
            seat->table = table;
            seat->index = i;
            table->places[i].seat = seat;
            table->seats_present++;
        } else if (occupant->description) {
            buffer_append_text(&table->places[i].description, occupant->description);
        }
    }
    return failure;
}

static void on_answer(void *owner, json_t *answer)
{
    struct table *table = owner;
    run(table, &(struct match_input){.type = MATCH_ANSWER, .answer = answer},
        loop_now_ns(table->loop));
}

static void on_rules_failure(void *owner, const struct error *failure)
{
    struct table *table = owner;
    struct error cause = *failure;
    timeline_blame_step(table->match->timeline, &cause);
    table_void(table, cause.text);
}

static void count_leaver(void *owner)
{
    struct table *table = owner;
    if (--table->seats_present == 0)
        finish(table);
}

static bool start_rules(struct table *table, const struct table_plan *plan, struct error *err)
{
    static const struct rules_process_events events = {on_answer, on_rules_failure, count_leaver};
    const struct game *game = table->match->timeline->game;
    if (!table->match->timeline->is_waiting)
        return true;
    struct rules_process_request request = {
        .loop = table->loop->uv,
        .source = rules_source_of(game),
        .answer_seconds = staff_game(game)->answer_seconds,
        .shows_output = plan->shows_rules_output,
        .events = &events,
        .owner = table,
    };
    table->rules = rules_process_start(&request, err);
    table->seats_present += table->rules != NULL;
    return table->rules != NULL;
}

struct table *table_start(struct loop *loop, struct table_plan *plan)
{
    struct table *table = new_table(loop, plan);
    struct error err;
    const char *failure = fill_seats(table, plan, &err);
    if (!failure && !start_rules(table, plan, &err))
        failure = err.text;
    table->began_at_seconds = time(NULL);
    if (failure) {
        table_void(table, failure);
        return table;
    }
    for (unsigned i = 0; i < players_at(table); i++) {
        if (table->places[i].seat)
            continue;
        struct fault fault;
        fault_set(&fault, plan->occupants[i].verdict, "%s", plan->occupants[i].detail);
        step_fault(table, i, &fault);
    }
    run(table, NULL, loop_now_ns(loop));
    return table;
}

void table_void(struct table *table, const char *detail)
{
    run(table, &(struct match_input){.type = MATCH_VOID, .detail = detail},
        loop_now_ns(table->loop));
}

void tables_void_all(struct loop *loop, const char *detail)
{
    for (struct table *table = table_first(loop); table; table = table_next(table))
        table_void(table, detail);
}

static struct table *table_with(struct loop_deadline *deadline)
{
    return deadline ? CONTAINER_OF(deadline, struct table, deadline) : NULL;
}

struct table *table_first(struct loop *loop)
{
    return table_with(LIST_FIRST(&loop->deadlines));
}

struct table *table_next(struct table *table)
{
    return table_with(LIST_NEXT(&table->deadline, link));
}

void table_receive(struct seat *seat, const struct client_message *message)
{
    if (seat->table->events->on_client_message)
        seat->table->events->on_client_message(seat->table, seat->index, message);
    run_for_seat(seat->table, (struct match_input){
                                  .type = MATCH_MESSAGE,
                                  .seat = seat->index,
                                  .message = message,
                              });
}

void table_fault(struct seat *seat, enum verdict verdict, const char *detail)
{
    run_for_seat(seat->table, (struct match_input){
                                  .type = MATCH_FAULT,
                                  .seat = seat->index,
                                  .verdict = verdict,
                                  .detail = detail,
                              });
}

void table_seat_away(struct seat *seat)
{
    run_for_seat(seat->table, (struct match_input){.type = MATCH_AWAY, .seat = seat->index});
}

void table_seat_resumed(struct seat *seat)
{
    run_for_seat(seat->table, (struct match_input){.type = MATCH_RESUME, .seat = seat->index});
}

void table_release_if_forfeited(struct seat *seat)
{
    if (seat->table->match->seats[seat->index].verdict != VERDICT_OK)
        release_seat(seat->table, seat);
}

void table_seat_left(struct seat *seat)
{
    count_leaver(seat->table);
}
