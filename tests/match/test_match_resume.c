/* Seats whose connection drops, and that may come back. */
#include "tests/support/rig.h"

TestSuite(match_resume, .fini = rig_close);

static void start_with_long_clocks(void)
{
    struct match_plan plan = rig_plan("goats", "{}", "test");
    for (unsigned seat = 0; seat < 2; seat++)
        plan.seats[seat].budget.wall_ms = 100000;
    rig_start(plan);
}

Test(match_resume, start_has_every_event_and_the_open_turn_follows_with_none_twice)
{
    rig_start_game("goats", "{}");
    rig_act("[]");
    rig_act("[]");
    const json_t *asked = rig_last(0, "state");
    rig_input(MATCH_AWAY, 0);
    rig_input(MATCH_RESUME, 0);
    EXPECT_JSON(rig_last(0, "resumed"), "true");
    cr_assert_eq(json_array_size(rig_last(0, "events")), 2);
    EXPECT_JSON(rig_last(0, "state.dice"), "missing");
    rig_ready(0);
    EXPECT_JSON(rig_last(0, "turn"), "3");
    EXPECT_JSON(rig_last(0, "events"), "[]");
    cr_assert(json_equal(rig_last(0, "state"), asked), "coming back must not roll again");
}

Test(match_resume, a_turn_that_opens_during_an_absence_waits_for_ready)
{
    rig_start_game("goats", "{}");
    rig_input(MATCH_AWAY, 1);
    rig_input(MATCH_RESUME, 1);
    rig_act("[]");
    EXPECT_TYPES(1, "start start");
    rig_ready(1);
    EXPECT_TYPES(1, "start start turn");
    EXPECT_JSON(rig_last(1, "events.0.turn"), "1");
}

Test(match_resume, another_seats_roll_is_not_shown)
{
    rig_start_game("chutes", "{}");
    rig_input(MATCH_RESUME, 1);
    rig_ready(1);
    EXPECT_TYPES(1, "start start");
    EXPECT_JSON(rig_last(1, "state.roll"), "missing");
}

Test(match_resume, the_clock_keeps_running_and_is_billed_once)
{
    rig_start_game("goats", "{}");
    rig_input(MATCH_AWAY, 0);
    rig_wait(400);
    rig_input(MATCH_RESUME, 0);
    rig_ready(0);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "600");
    rig_wait(100);
    rig_act("[]");
    rig_act("[]");
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "500");
}

Test(match_resume, an_action_must_then_name_its_turn)
{
    rig_start_game("goats", "{}");
    rig_input(MATCH_RESUME, 0);
    rig_ready(0);
    rig_say(0, "{'type':'action','action':[]}");
    EXPECT_VERDICT(0, "bad-message", "must name its `turn`");
}

Test(match_resume, an_action_that_is_sent_again_is_played_once)
{
    rig_start_game("goats", "{}");
    rig_act("[]");
    rig_input(MATCH_AWAY, 0);
    rig_act("[]");
    rig_input(MATCH_RESUME, 0);
    rig_ready(0);
    rig_say(0, "{'type':'action','turn':1,'action':[]}");
    EXPECT_TYPES(0, "start turn start turn");
    cr_assert_eq(timeline_turn(rig.match->timeline), 3);
}

Test(match_resume, a_seat_that_stays_away_forfeits_as_disconnect)
{
    start_with_long_clocks();
    rig_input(MATCH_AWAY, 0);
    cr_assert_eq(rig.wake_at_ns, RIG_GRACE_MS * NS_PER_MS);
    rig_wait(RIG_GRACE_MS);
    cr_assert_eq(rig.match->phase, MATCH_PLAYING);
    rig_wait(1);
    rig_finish();
    EXPECT_COLUMN("verdict", "['disconnect','ok']");
}

Test(match_resume, whichever_ran_out_first_gives_the_verdict_however_late_the_tick)
{
    rig_start_game("goats", "{}");
    rig_input(MATCH_AWAY, 0);
    rig_wait(500000);
    EXPECT_VERDICT(0, "time", "wall clock");

    start_with_long_clocks();
    rig_input(MATCH_AWAY, 0);
    rig_wait(500000);
    EXPECT_VERDICT(0, "disconnect", "within 30 s");
}

Test(match_resume, coming_back_cancels_the_deadline)
{
    start_with_long_clocks();
    rig_input(MATCH_AWAY, 1);
    rig_wait(RIG_GRACE_MS - 1);
    rig_input(MATCH_RESUME, 1);
    rig_wait(RIG_GRACE_MS);
    EXPECT_TYPES(1, "start start");
}

Test(match_resume, a_seat_that_comes_back_too_late_is_told_its_verdict)
{
    start_with_long_clocks();
    rig_input(MATCH_AWAY, 1);
    rig_wait(RIG_GRACE_MS + 1);
    rig_input(MATCH_RESUME, 1);
    rig_ready(1);
    EXPECT_TYPES(1, "start error start error");
    rig_act("[]");
    EXPECT_JSON(at(rig_finish(), "events.-1"), "{'turn':2,'seat':1,'forfeit':'disconnect'}");
}

Test(match_resume, an_absence_that_the_end_cuts_short_costs_nothing)
{
    rig_start_game("goats", "{'max_rounds':1}");
    rig_act("[]");
    rig_input(MATCH_AWAY, 0);
    rig_act("[]");
    EXPECT_JSON(at(rig_finish(), "result.winners"), "[0,1]");
}

Test(match_resume, a_seat_can_come_back_before_it_was_ready)
{
    rig_open(rig_plan("goats", "{}", "test"));
    rig_input(MATCH_AWAY, 0);
    rig_ready(1);
    rig_input(MATCH_RESUME, 0);
    rig_ready(0);
    EXPECT_TYPES(0, "start start turn");
}
