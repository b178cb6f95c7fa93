#include "referee/match/clocks.h"

#include "common/base/writer.h"

bool clocks_await(const struct match *match, unsigned seat)
{
    if (match->seats[seat].verdict != VERDICT_OK)
        return false;
    if (match->phase == MATCH_STARTING)
        return !match->seats[seat].has_started;
    return match->phase == MATCH_PLAYING && timeline_seat_to_move(match->timeline) == seat;
}

/* When the awaited answer becomes late, if nothing is excused. */
static int64_t answer_deadline(const struct match *match, unsigned index)
{
    const struct match_seat *seat = &match->seats[index];
    bool has_budget = seat->budget.wall_ms != NO_LIMIT;
    if (!clocks_await(match, index) || (!has_budget && match->idle_ms == 0))
        return MATCH_NEVER;
    if (!has_budget)
        return match->asked_at_ns + match->idle_ms * NS_PER_MS;

    int64_t budget_ns = seat->budget.wall_ms * NS_PER_MS;
    if (match->phase == MATCH_STARTING)
        return match->asked_at_ns + budget_ns + MATCH_READY_ALLOWANCE_MS * NS_PER_MS;
    return match->asked_at_ns + seat->lag_ns + budget_ns - seat->wall_ns;
}

static int64_t return_deadline(const struct match *match, unsigned index)
{
    const struct match_seat *seat = &match->seats[index];
    if (seat->away_since_ns == MATCH_NEVER || seat->verdict != VERDICT_OK)
        return MATCH_NEVER;
    return seat->away_since_ns + match->grace_ms * NS_PER_MS;
}

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

int64_t clocks_next_deadline(const struct match *match)
{
    int64_t next = MATCH_NEVER;
    for (unsigned seat = 0; seat < match->timeline->players && match->phase != MATCH_OVER; seat++)
        next = earlier(next, earlier(answer_deadline(match, seat), return_deadline(match, seat)));
    return next;
}

int64_t clocks_billed_ns(const struct match *match, unsigned seat, int64_t now_ns,
                         int64_t excused_ns)
{
    int64_t billed = now_ns - match->asked_at_ns - excused_ns - match->seats[seat].lag_ns;
    return billed > 0 ? billed : 0;
}

static bool describe_lateness(const struct match *match, unsigned index, int64_t billed,
                              struct fault *fault)
{
    const struct match_seat *seat = &match->seats[index];
    if (seat->budget.wall_ms == NO_LIMIT)
        return fault_set(fault, VERDICT_TIME, "no answer came within the idle limit of %.9g s",
                         budget_seconds(match->idle_ms));
    if (match->phase == MATCH_STARTING)
        return fault_set(fault, VERDICT_TIME,
                         "it did not say `ready` within %.9g s (its wall budget and %.9g s more)",
                         budget_seconds(seat->budget.wall_ms + MATCH_READY_ALLOWANCE_MS),
                         budget_seconds(MATCH_READY_ALLOWANCE_MS));
    int64_t used_ms = (seat->wall_ns + billed + NS_PER_MS - 1) / NS_PER_MS;
    return fault_set(fault, VERDICT_TIME,
                     "its turns took %.3f s by the wall clock, over its budget of %.9g s",
                     budget_seconds(used_ms), budget_seconds(seat->budget.wall_ms));
}

bool clocks_find_fault(const struct match *match, unsigned seat, int64_t now_ns, int64_t excused_ns,
                       struct fault *fault)
{
    int64_t answer_by = answer_deadline(match, seat);
    int64_t return_by = return_deadline(match, seat);
    int64_t fair_now_ns = now_ns - excused_ns;
    if (fair_now_ns > return_by && return_by < answer_by)
        return fault_set(fault, VERDICT_DISCONNECT,
                         "its connection dropped, and it did not come back within %.9g s",
                         budget_seconds(match->grace_ms));
    if (fair_now_ns > answer_by)
        return describe_lateness(match, seat, clocks_billed_ns(match, seat, now_ns, excused_ns),
                                 fault);
    return false;
}

void clocks_catch_up(struct match *match)
{
    for (; match->turns_timed + 1 < timeline_turn(match->timeline); match->turns_timed++)
        writer_null(&match->turn_times);
}

void clocks_stop(struct match *match, int64_t now_ns, int64_t excused_ns)
{
    unsigned seat = timeline_seat_to_move(match->timeline);
    int64_t billed = clocks_billed_ns(match, seat, now_ns, excused_ns);
    match->seats[seat].wall_ns += billed;
    match->seats[seat].turn_so_far_ns = 0;
    clocks_catch_up(match);
    writer_decimal(&match->turn_times, billed / 1000, 3);
    match->turns_timed++;
}
