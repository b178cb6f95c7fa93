#include "referee/daemon/table.h"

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
        free(table->places[i].absence);
    }
    if (table->hall->inherit_match)
        table->hall->inherit_match(table->hall->heir, table->match);
    else
        match_free(table->match);
    free(table->failure);
    free(table);
}

static void finish(struct table *table)
{
    hall_remove_alarm(table->hall, &table->alarm);
    table->events->on_done(table);
    free_table(table);
}

static void explain_fault(struct table *table, struct seat *seat)
{
    const struct match_seat *judged = &table->match->seats[seat->index];
    struct buffer explanation = {0};
    seat->kind->explain(seat, judged->verdict, judged->detail, &explanation);
    if (explanation.length > 0 && !strstr(judged->detail, buffer_text(&explanation)))
        match_explain(table->match, seat->index, buffer_text(&explanation));
    buffer_free(&explanation);
}

static void send_notice(struct table *table, struct match_notice notice)
{
    struct table_place *place = &table->places[notice.seat];
    struct seat *seat = place->seat;
    if (!seat)
        return;
    if (table->events->on_notice)
        table->events->on_notice(table, notice);
    if (seat->kind->usage)
        match_set_usage(table->match, notice.seat, seat->kind->usage(seat));
    if (notice.type == NOTICE_VERDICT && seat->kind->explain)
        explain_fault(table, seat);
    bool is_question = notice.type == NOTICE_START || notice.type == NOTICE_TURN;
    if (is_question && seat->kind->hindered_ns)
        place->hindered_when_asked_ns = seat->kind->hindered_ns(seat, false);

    struct buffer *line = &table->hall->outgoing;
    line->length = 0;
    match_write_notice(table->match, notice, line);
    seat->kind->send(seat, notice.type, (struct span){line->bytes, line->length});
}

static void report_progress(struct table *table)
{
    size_t length = table->match->timeline->events.length;
    if (table->events->on_progress && length > table->events_reported)
        table->events->on_progress(table);
    table->events_reported = length;
}

static void step(struct table *table, const struct match_input *input, int64_t now_ns)
{
    struct match_effects effects = match_step(table->match, input, now_ns);
    table->alarm.at_ns = effects.wake_at_ns;
    report_progress(table);
    for (size_t i = 0; i < effects.notice_count; i++)
        send_notice(table, effects.notices[i]);
}

static void step_fault(struct table *table, unsigned seat, const struct fault *fault)
{
    struct match_input input = {
        .type = MATCH_FAULT,
        .seat = seat,
        .verdict = fault->verdict,
        .detail = fault->detail,
    };
    step(table, &input, hall_now_ns(table->hall));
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
    step(table, &(struct match_input){.type = MATCH_CLOSE}, hall_now_ns(table->hall));
}

static void release_seats(struct table *table)
{
    for (unsigned i = 0; i < players_at(table); i++) {
        struct table_place *place = &table->places[i];
        struct seat *seat = place->seat;
        if (!seat)
            continue;
        place->seat = NULL;
        seat->kind->describe(seat, &place->description);
        table->seats_present -= seat->kind->release(seat);
    }
    /* From the heartbeat, so that nobody up the stack is left holding a freed table. */
    if (table->seats_present == 0)
        table->alarm.at_ns = 0;
}

static void run(struct table *table, const struct match_input *input, int64_t now_ns)
{
    if (table->match->phase == MATCH_OVER)
        return;
    step(table, input, now_ns);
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
    int64_t now_ns = hall_now_ns(table->hall);
    input.excused_ns = hall_lateness_ns(table->hall, now_ns);
    if (seat && seat->kind->hindered_ns) {
        int64_t hindered_ns = seat->kind->hindered_ns(seat, input.type == MATCH_TICK);
        if (hindered_ns > place->hindered_when_asked_ns)
            input.excused_ns += hindered_ns - place->hindered_when_asked_ns;
    }
    if (seat && seat->kind->usage)
        match_set_usage(table->match, input.seat, seat->kind->usage(seat));
    run(table, &input, now_ns);
}

static void on_alarm(struct hall_alarm *alarm)
{
    struct table *table = CONTAINER_OF(alarm, struct table, alarm);
    for (unsigned seat = 0; seat < players_at(table); seat++)
        run_for_seat(table, (struct match_input){.type = MATCH_TICK, .seat = seat});
    if (table->match->phase == MATCH_OVER && table->seats_present == 0)
        finish(table);
}

struct table *table_new(struct hall *hall, const struct match_plan *plan,
                        const struct table_events *events, void *owner)
{
    struct table *table =
        alloc_zeroed(1, sizeof *table + plan->timeline->players * sizeof table->places[0]);
    table->hall = hall;
    table->match = match_new(plan);
    table->events = events;
    table->owner = owner;
    table->alarm = (struct hall_alarm){.at_ns = MATCH_NEVER, .ring = on_alarm};
    hall_add_alarm(hall, &table->alarm);
    return table;
}

void table_fill(struct table *table, unsigned index, struct seat *seat)
{
    seat->table = table;
    seat->index = index;
    table->places[index].seat = seat;
    table->seats_present++;
}

void table_leave_empty(struct table *table, unsigned index, const struct fault *fault,
                       const char *description)
{
    struct table_place *place = &table->places[index];
    place->absence = alloc_zeroed(1, sizeof *place->absence);
    *place->absence = *fault;
    buffer_append_text(&place->description, description);
}

void table_begin(struct table *table)
{
    table->began_at_seconds = time(NULL);
    if (table->failure) {
        run(table, &(struct match_input){.type = MATCH_VOID, .detail = table->failure},
            hall_now_ns(table->hall));
        return;
    }
    for (unsigned i = 0; i < players_at(table); i++) {
        if (table->places[i].absence)
            step_fault(table, i, table->places[i].absence);
    }
    run(table, &(struct match_input){.type = MATCH_BEGIN}, hall_now_ns(table->hall));
}

void table_void(struct table *table, const char *detail)
{
    if (table->match->phase != MATCH_NEW)
        run(table, &(struct match_input){.type = MATCH_VOID, .detail = detail},
            hall_now_ns(table->hall));
    else if (!table->failure)
        table->failure = alloc_text(detail);
}

static struct table *table_with(struct hall_alarm *alarm)
{
    return alarm ? CONTAINER_OF(alarm, struct table, alarm) : NULL;
}

struct table *table_first(struct hall *hall)
{
    return table_with(LIST_FIRST(&hall->alarms));
}

struct table *table_next(struct table *table)
{
    return table_with(LIST_NEXT(&table->alarm, link));
}

void table_receive(struct seat *seat, const struct request *request)
{
    if (seat->table->events->on_request)
        seat->table->events->on_request(seat->table, seat->index, request);
    run_for_seat(seat->table, (struct match_input){
                                  .type = MATCH_REQUEST,
                                  .seat = seat->index,
                                  .request = request,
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

void table_seat_left(struct seat *seat)
{
    if (--seat->table->seats_present == 0)
        finish(seat->table);
}
