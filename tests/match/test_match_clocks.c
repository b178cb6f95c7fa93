/* Wall time. Each seat has RIG_WALL_MS, which is one second. */
#include "tests/support/rig.h"

TestSuite(match_clocks, .fini = rig_close);

static void pass_after(int64_t ms)
{
    rig.now_ms += ms;
    rig_act("[]");
}

static void start_with_lag(int64_t lag_ms)
{
    struct match_plan plan = rig_plan("goats", "{}", "test");
    plan.seats[0].lag_ms = lag_ms;
    rig_start(plan);
}

Test(match_clocks, a_seat_pays_for_its_own_turns_only)
{
    rig_start_game("goats", "{'max_rounds':2}");
    pass_after(300);
    pass_after(900);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "700");
    pass_after(200);
    EXPECT_JSON(rig_last(1, "wall_left_ms"), "100");
    pass_after(0);
    EXPECT_JSON(at(rig_finish(), "measured.turn_ms"), "[300,900,200,0]");
    EXPECT_COLUMN("wall_ms", "[500,900]");
}

Test(match_clocks, the_whole_budget_may_be_used_and_no_more)
{
    rig_start_game("goats", "{}");
    pass_after(400);
    pass_after(0);
    cr_assert_eq(rig.wake_at_ns, 1000 * NS_PER_MS);
    rig_wait(600);
    EXPECT_TYPES(0, "start turn turn");
    rig_wait(1);
    EXPECT_VERDICT(0, "time", "turn 3: its turns took 1.001 s");
    rig_finish();
    EXPECT_COLUMN("wall_ms", "[1001,0]");
    cr_assert_eq(rig.wake_at_ns, MATCH_NEVER);
}

Test(match_clocks, a_late_action_is_not_played_even_if_no_tick_came_first)
{
    rig_start_game("goats", "{}");
    pass_after(1001);
    EXPECT_JSON(at(rig_finish(), "events"), "[{'turn':1,'seat':0,'forfeit':'time'}]");
}

Test(match_clocks, an_ignored_action_does_not_stop_the_clock)
{
    rig_start_game("goats", "{}");
    pass_after(0);
    rig_wait(900);
    rig_say(1, "{'type':'action','turn':1,'action':[]}");
    rig_wait(101);
    EXPECT_VERDICT(1, "time", "turn 2");
}

Test(match_clocks, lag_is_free_in_each_turn_and_cannot_be_saved_up)
{
    start_with_lag(50);
    pass_after(10);
    pass_after(0);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "1000");
    pass_after(80);
    pass_after(0);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "970");
    rig_wait(1020);
    EXPECT_JSON(rig_last(0, "type"), "'turn'");
    rig_wait(1);
    EXPECT_VERDICT(0, "time", "1.001 s");
}

Test(match_clocks, excused_time_is_billed_to_nobody)
{
    rig_start_game("goats", "{}");
    rig.excused_ms = 60000;
    rig_wait(60900);
    cr_assert_leq(rig.wake_at_ns, rig.now_ms * NS_PER_MS, "ticks must go on");
    pass_after(0);
    rig.excused_ms = 0;
    EXPECT_JSON(rig_last(1, "wall_left_ms"), "1000");
    pass_after(0);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "100");
}

Test(match_clocks, an_excuse_covers_only_its_own_length)
{
    rig_start_game("goats", "{}");
    rig.excused_ms = 5000;
    rig_wait(6001);
    EXPECT_VERDICT(0, "time", "1.001 s");
}

Test(match_clocks, an_excuse_longer_than_the_turn_earns_no_time)
{
    rig_start_game("goats", "{}");
    rig.excused_ms = 500;
    pass_after(100);
    pass_after(0);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "1000");
}

Test(match_clocks, ready_may_take_ten_seconds_more_than_the_budget_and_is_not_billed)
{
    rig_open(rig_plan("goats", "{}", "test"));
    rig_ready(1);
    cr_assert_eq(rig.wake_at_ns, 11000 * NS_PER_MS);
    rig_wait(11000);
    rig_ready(0);
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "1000");
    cr_assert_eq(rig.wake_at_ns, 12000 * NS_PER_MS);
}

Test(match_clocks, a_seat_that_is_not_ready_in_time_fails_to_start)
{
    rig_open(rig_plan("goats", "{}", "test"));
    rig_ready(0);
    rig_wait(11001);
    EXPECT_VERDICT(1, "time", "`ready` within 11 s");
    EXPECT_JSON(at(rig_finish(), "events"), "[{'turn':0,'seat':1,'forfeit':'time'}]");
}

Test(match_clocks, a_seat_without_a_budget_is_never_late)
{
    struct match_plan plan = rig_plan("goats", "{}", "test");
    plan.seats[0].budget.wall_ms = NO_LIMIT;
    rig_start(plan);
    cr_assert_eq(rig.wake_at_ns, MATCH_NEVER);
    rig_wait(INT64_C(1000000000));
    EXPECT_TYPES(0, "start turn");
}

Test(match_clocks, an_idle_limit_holds_for_each_turn_alone)
{
    struct match_plan plan = rig_plan("goats", "{}", "test");
    plan.seats[0].budget.wall_ms = NO_LIMIT;
    plan.idle_ms = 5000;
    rig_start(plan);
    pass_after(5000);
    pass_after(0);
    rig_wait(5000);
    EXPECT_TYPES(0, "start turn turn");
    rig_wait(1);
    EXPECT_VERDICT(0, "time", "idle limit of 5 s");
}
