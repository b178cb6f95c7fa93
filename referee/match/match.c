#include "referee/match/match.h"

#include "common/base/text.h"
#include "protocol/fields.h"
#include "referee/match/clocks.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

/* One call of match_step. */
struct step {
    struct match *match;
    const struct match_input *input;
    struct match_seat *seat; /* the input's */
    int64_t now_ns;
    struct match_effects effects;
};

static void note_opening(struct match *match)
{
    const struct timeline *timeline = match->timeline;
    match->opening_turns = game_progress(timeline->state)->turns_played;
    for (unsigned i = 0; i < timeline->players; i++) {
        if (!game_has_forfeited(timeline->state, i))
            continue;
        free(match->seats[i].detail);
        match->seats[i].verdict = timeline->forfeits[i].verdict;
        match->seats[i].detail =
            alloc_printf("turn %" PRIu32 ": this seat forfeited in the match that was taken up",
                         timeline->forfeits[i].turn);
    }
}

struct match *match_new(const struct match_plan *plan)
{
    struct timeline *timeline = plan->timeline;
    struct match *match =
        alloc_zeroed(1, sizeof *match + timeline->players * sizeof match->seats[0]);
    match->id = alloc_text(plan->id);
    match->timeline = timeline;
    match->grace_ms = plan->grace_ms;
    match->idle_ms = plan->idle_ms;
    match->anonymous = plan->anonymous;
    for (unsigned i = 0; i < timeline->players; i++) {
        match->seats[i] = (struct match_seat){
            .name = alloc_text(plan->seats[i].name),
            .budget = plan->seats[i].budget,
            .lag_ns = plan->seats[i].lag_ms * NS_PER_MS,
            .metered = plan->seats[i].is_metered ? METERED_REFEREE : METERED_NONE,
            .usage = {UNMEASURED, UNMEASURED},
            .away_since_ns = MATCH_NEVER,
        };
    }
    note_opening(match);
    return match;
}

void match_free(struct match *match)
{
    for (unsigned seat = 0; seat < match->timeline->players; seat++) {
        free(match->seats[seat].name);
        free(match->seats[seat].detail);
    }
    timeline_free(match->timeline);
    buffer_free(&match->turn_times);
    free(match->void_detail);
    free(match->id);
    free(match);
}

static void notify(struct step *step, enum match_message_type type, unsigned seat)
{
    struct match_effects *effects = &step->effects;
    assert(effects->message_count < MATCH_MAX_MESSAGES);
    effects->messages[effects->message_count++] = (struct match_message){type, (uint8_t)seat};
}

static void notify_all(struct step *step, enum match_message_type type)
{
    for (unsigned seat = 0; seat < step->match->timeline->players; seat++)
        notify(step, type, seat);
}

/*
 * Plays out forfeited and skipped turns until some seat must be asked, or the game is over. A fault
 * waits through its seat's skipped turns: nobody waits for the seat in those, so whether the fault
 * had been noticed by then is a matter of luck.
 */
static void advance(struct step *step)
{
    struct match *match = step->match;
    struct timeline *timeline = match->timeline;
    match->phase = MATCH_PLAYING;
    while (!timeline->is_waiting && !game_is_over(timeline->state)) {
        unsigned seat = timeline_seat_to_move(timeline);
        if (!timeline_open_turn(timeline))
            continue;
        if (match->seats[seat].verdict == VERDICT_OK) {
            match->asked_at_ns = step->now_ns;
            if (match->seats[seat].is_listening)
                notify(step, MESSAGE_TURN, seat);
            return;
        }
        timeline_forfeit(timeline, match->seats[seat].verdict);
    }
    match->phase = timeline->is_waiting ? MATCH_WAITING : MATCH_CLOSING;
}

static void withdraw_faulty_seats(struct match *match, bool only_unstarted)
{
    enum verdict verdicts[GAME_MAX_PLAYERS] = {0};
    for (unsigned seat = 0; seat < match->timeline->players; seat++) {
        if (!only_unstarted || !match->seats[seat].has_started)
            verdicts[seat] = match->seats[seat].verdict;
    }
    timeline_withdraw(match->timeline, verdicts);
}

static void play_once_all_have_answered(struct step *step)
{
    struct match *match = step->match;
    for (unsigned seat = 0; seat < match->timeline->players; seat++) {
        if (clocks_await(match, seat))
            return;
    }
    withdraw_faulty_seats(match, true);
    advance(step);
}

static char *dated(const struct match *match, unsigned seat, const char *detail)
{
    uint32_t turn = timeline_turn(match->timeline);
    if (match->phase == MATCH_CLOSING)
        return alloc_printf("after turn %" PRIu32 ": %s", turn - 1, detail);
    if (match->phase != MATCH_PLAYING)
        return alloc_printf("before turn %" PRIu32 ": %s", turn, detail);
    if (!clocks_await(match, seat))
        return alloc_printf("during turn %" PRIu32 ", another seat's: %s", turn, detail);
    return alloc_printf("turn %" PRIu32 ": %s", turn, detail);
}

static void convict(struct step *step, enum verdict verdict, const char *detail)
{
    struct match *match = step->match;
    unsigned seat = step->input->seat;
    bool was_to_move = match->phase == MATCH_PLAYING && clocks_await(match, seat);
    step->seat->detail = dated(match, seat, detail);
    step->seat->verdict = verdict;
    notify(step, MESSAGE_VERDICT, seat);
    if (was_to_move) {
        clocks_stop(match, step->now_ns, step->input->excused_ns);
        advance(step);
    } else if (match->phase == MATCH_STARTING) {
        play_once_all_have_answered(step);
    }
}

/* Returns whether the seat was convicted. */
static bool check_clocks(struct step *step)
{
    struct fault fault;
    if (!clocks_find_fault(step->match, step->input->seat, step->now_ns, step->input->excused_ns,
                           &fault))
        return false;
    convict(step, fault.verdict, fault.detail);
    return true;
}

static void ask_again(struct step *step)
{
    const struct match_input *input = step->input;
    step->seat->turn_so_far_ns =
        clocks_billed_ns(step->match, input->seat, step->now_ns, input->excused_ns);
    notify(step, MESSAGE_TURN, input->seat);
}

static void on_ready(struct step *step)
{
    struct match_seat *seat = step->seat;
    if (seat->is_listening) {
        convict(step, VERDICT_BAD_MESSAGE,
                "it said `ready` again, but that answers only `start`; a `turn` takes an `action`");
        return;
    }
    seat->has_started = true;
    seat->is_listening = true;
    seat->wants_legal = step->input->message->ready.wants_legal;
    if (step->match->phase == MATCH_STARTING)
        play_once_all_have_answered(step);
    else if (clocks_await(step->match, step->input->seat))
        ask_again(step);
}

/* The daemon counts its matches in hexadecimal, from a random start. */
static bool is_earlier_match(const char *named, const char *current)
{
    char *named_end;
    char *current_end;
    uint64_t matches_ago = strtoull(current, &current_end, 16) - strtoull(named, &named_end, 16);
    return *named && !*named_end && !*current_end && matches_ago > 0 && matches_ago <= UINT32_MAX;
}

static bool is_stale(const struct match *match, const struct client_message *message)
{
    if (message->action.match && strcmp(message->action.match, match->id) != 0)
        return is_earlier_match(message->action.match, match->id);
    return message->action.turn != CLIENT_ABSENT &&
           message->action.turn < timeline_turn(match->timeline);
}

/* Why an action that is not stale cannot count, or NULL. */
static const char *find_misplacement(const struct step *step)
{
    const struct match *match = step->match;
    const struct client_message *message = step->input->message;
    bool names_turn = message->action.turn != CLIENT_ABSENT;
    if (message->action.match && strcmp(message->action.match, match->id) != 0)
        return "it names another match";
    if (!step->seat->has_started)
        return "a bot must answer `start` with `ready` first";
    if (match->phase != MATCH_PLAYING || !clocks_await(match, step->input->seat))
        return "that was out of turn: a bot sends one action for each `turn` message";
    if (names_turn && message->action.turn != timeline_turn(match->timeline))
        return "it names a turn that has not come";
    if (!names_turn && step->seat->has_resumed)
        return "after a resume every action must name its `turn`";
    return NULL;
}

static void refuse_action(struct step *step, enum verdict verdict, const char *rule)
{
    AUTO(buffer) detail = {0};
    buffer_append_text(&detail, "it sent the action ");
    fields_quote_json(&detail, step->input->message->action.value);
    buffer_printf(&detail, ": %s", rule);
    convict(step, verdict, buffer_text(&detail));
}

static void on_action(struct step *step)
{
    struct timeline *timeline = step->match->timeline;
    const struct client_message *message = step->input->message;
    if (is_stale(step->match, message))
        return;
    const char *misplacement = find_misplacement(step);
    if (misplacement) {
        refuse_action(step, VERDICT_BAD_MESSAGE, misplacement);
        return;
    }

    game_move move;
    struct error broken_rule;
    if (!timeline_read_action(timeline, message->action.value, &move, &broken_rule)) {
        refuse_action(step, VERDICT_ILLEGAL_ACTION, broken_rule.text);
        return;
    }
    clocks_stop(step->match, step->now_ns, step->input->excused_ns);
    timeline_play(timeline, move);
    advance(step);
}

static void on_forfeit(struct step *step)
{
    const struct client_message *message = step->input->message;
    const char *given = message->forfeit.detail;
    char detail[DETAIL_SIZE];
    text_copy(detail, sizeof detail, given && *given ? given : "it gave up");
    convict(step, message->forfeit.verdict, detail);
}

static void note_reported_usage(struct match_seat *seat, struct usage reported)
{
    if (seat->metered == METERED_REFEREE)
        return;
    if (reported.cpu_ms != UNMEASURED || reported.memory_kb != UNMEASURED)
        seat->metered = METERED_SELF;
    budget_raise_peak(&seat->usage, reported);
}

static void on_client_message(struct step *step)
{
    const struct client_message *message = step->input->message;
    note_reported_usage(step->seat, message->usage);
    if (check_clocks(step))
        return;
    if (message->type == CLIENT_READY)
        on_ready(step);
    else if (message->type == CLIENT_ACTION)
        on_action(step);
    else if (message->type == CLIENT_FORFEIT)
        on_forfeit(step);
    else if (message->type == CLIENT_HELLO || message->type == CLIENT_JOIN)
        convict(step, VERDICT_BAD_MESSAGE,
                "it sent `hello` or `join`, but a bot in a match sends only `ready` and `action`");
}

static void on_resume(struct step *step)
{
    struct match_seat *seat = step->seat;
    seat->away_since_ns = MATCH_NEVER;
    if (step->match->phase == MATCH_NEW)
        return;
    seat->is_listening = false;
    seat->has_resumed = true;
    seat->events_told = 0;
    notify(step, MESSAGE_START, step->input->seat);
    if (seat->verdict != VERDICT_OK)
        notify(step, MESSAGE_VERDICT, step->input->seat);
}

static void finish(struct step *step)
{
    step->match->phase = MATCH_OVER;
    clocks_catch_up(step->match);
    notify_all(step, MESSAGE_END);
}

static void make_void(struct step *step, const char *detail)
{
    step->match->void_detail = alloc_text(detail);
    timeline_abandon_turn(step->match->timeline);
    finish(step);
}

static void on_answer(struct step *step)
{
    struct match *match = step->match;
    struct error breach;
    if (!timeline_take_answer(match->timeline, step->input->answer, &breach))
        make_void(step, breach.text);
    else if (match->phase == MATCH_WAITING)
        advance(step);
    else if (!match->timeline->is_waiting)
        note_opening(match);
}

static void dispatch(struct step *step)
{
    struct match *match = step->match;
    const struct match_input *input = step->input;
    bool is_innocent = step->seat->verdict == VERDICT_OK;
    switch (input->type) {
    case MATCH_BEGIN:
        match->phase = MATCH_STARTING;
        match->asked_at_ns = step->now_ns;
        notify_all(step, MESSAGE_START);
        play_once_all_have_answered(step);
        break;
    case MATCH_MESSAGE:
        if (is_innocent)
            on_client_message(step);
        break;
    case MATCH_FAULT:
        if (is_innocent)
            convict(step, input->verdict, input->detail);
        break;
    case MATCH_TICK:
        check_clocks(step);
        break;
    case MATCH_AWAY:
        step->seat->is_listening = false;
        step->seat->away_since_ns = step->now_ns;
        break;
    case MATCH_RESUME:
        on_resume(step);
        break;
    case MATCH_ANSWER:
        on_answer(step);
        break;
    case MATCH_CLOSE:
        assert(match->phase == MATCH_CLOSING);
        withdraw_faulty_seats(match, false);
        finish(step);
        break;
    case MATCH_VOID:
        make_void(step, input->detail);
        break;
    }
}

struct match_effects match_step(struct match *match, const struct match_input *input,
                                int64_t now_ns)
{
    assert(input->seat < match->timeline->players);
    struct step step = {
        .match = match,
        .input = input,
        .seat = &match->seats[input->seat],
        .now_ns = now_ns,
    };
    if (match->phase != MATCH_OVER)
        dispatch(&step);
    step.effects.wake_at_ns = clocks_next_deadline(match);
    return step.effects;
}

void match_set_usage(struct match *match, unsigned seat, struct usage usage)
{
    if (match->phase != MATCH_OVER)
        match->seats[seat].usage = usage;
}

void match_explain(struct match *match, unsigned seat, const char *explanation)
{
    AUTO_FREE char *detail = match->seats[seat].detail;
    match->seats[seat].detail = alloc_printf("%s%s", detail, explanation);
}
