/* The rules that all games share: docs/rules/README.md. */
#include "tests/support/rig.h"

TestSuite(match_forfeits, .fini = rig_close);

static void play_until_red_connects(void)
{
    static const char *const moves[] = {"['PLACE',0,0]", "['PLACE',0,2]", "['PLACE',1,0]",
                                        "['PLACE',1,2]", "['PLACE',2,0]"};
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        rig_act(moves[i]);
}

Test(match_forfeits, an_illegal_action_forfeits_and_nothing_is_played_for_it)
{
    rig_start_game("cachex", "{'size':3}");
    rig_act("['PLACE',1,1]");
    EXPECT_VERDICT(0, "illegal-action", "turn 1: it sent the action [\"PLACE\",1,1]");
    const json_t *record = rig_finish();
    EXPECT_JSON(at(record, "events"), "[{'turn':1,'seat':0,'forfeit':'illegal-action'}]");
    EXPECT_JSON(at(record, "state.board"), "['...','...','...']");
    EXPECT_COLUMN("score", "[0,1]");
}

Test(match_forfeits, every_kind_of_fault_forfeits)
{
    for (enum verdict verdict = VERDICT_ILLEGAL_ACTION; verdict <= VERDICT_RULE; verdict++) {
        rig_start_game("cachex", "{}");
        rig_fault(0, verdict);
        const json_t *record = rig_finish();
        cr_assert_str_eq(json_string_value(at(record, "events.0.forfeit")), verdict_name(verdict));
        EXPECT_JSON(at(record, "result.winners"), "[1]");
    }
}

Test(match_forfeits, a_forfeit_uses_up_its_turn)
{
    rig_start_game("goats", "{'players':3}");
    rig_fault(0, VERDICT_CRASH);
    EXPECT_JSON(rig_last(1, "turn"), "2");
    EXPECT_JSON(rig_last(1, "events"), "[{'turn':1,'seat':0,'forfeit':'crash'}]");
}

Test(match_forfeits, a_fault_between_turns_is_told_at_once_and_takes_effect_on_the_next_turn)
{
    rig_start_game("goats", "{'players':3}");
    rig_fault(2, VERDICT_MEMORY);
    EXPECT_VERDICT(2, "memory", "during turn 1");
    rig_act("[]");
    EXPECT_JSON(rig_last(1, "events.-1.seat"), "0");
    rig_act("[]");
    EXPECT_JSON(rig_last(0, "events.-1"), "{'turn':3,'seat':2,'forfeit':'memory'}");
    EXPECT_TYPES(2, "start error");
}

Test(match_forfeits, a_fault_waits_through_turns_that_are_skipped)
{
    /* Seat 0 first rolls a 3, which is too far for this board, and then a 2. */
    rig_open(rig_plan("chutes", "{'board':[3,1,1],'tokens':2}", "test"));
    rig_ready(0);
    rig_fault(0, VERDICT_CRASH);
    rig_ready(1);
    EXPECT_JSON(rig_last(1, "events"), "[{'turn':1,'seat':0,'action':null,'roll':3}]");
    rig_act("0");
    EXPECT_JSON(at(rig_finish(), "events.-1"), "{'turn':3,'seat':0,'forfeit':'crash'}");
}

Test(match_forfeits, a_fault_takes_effect_at_the_end_if_that_comes_first)
{
    rig_start_game("goats", "{'players':3,'max_rounds':1}");
    rig_act("[]");
    rig_fault(0, VERDICT_CRASH);
    rig_act("[]");
    rig_act("[]");
    const json_t *record = rig_finish();
    EXPECT_JSON(at(record, "events.-1"), "{'turn':4,'seat':0,'forfeit':'crash'}");
    EXPECT_JSON(at(record, "result.reason"), "'round-limit'");
    EXPECT_COLUMN("rank", "[3,1,1]");
}

Test(match_forfeits, a_winning_move_does_not_save_a_seat_that_the_last_reading_finds_over_budget)
{
    rig_start_game("cachex", "{'size':3}");
    play_until_red_connects();
    rig_fault(0, VERDICT_TIME);
    EXPECT_VERDICT(0, "time", "after turn 5");
    EXPECT_JSON(at(rig_finish(), "result.winners"), "[1]");
    EXPECT_COLUMN("score", "[0,1]");
}

Test(match_forfeits, a_forfeit_message_counts_until_the_match_is_closed)
{
    rig_start_game("cachex", "{'size':3}");
    play_until_red_connects();
    rig_say(0, "{'type':'forfeit','verdict':'memory'}");
    EXPECT_JSON(at(rig_finish(), "events.-1"), "{'turn':6,'seat':0,'forfeit':'memory'}");
}

Test(match_forfeits, nothing_changes_a_match_that_is_over)
{
    rig_start_game("cachex", "{'size':3}");
    play_until_red_connects();
    rig_finish();
    rig_fault(0, VERDICT_CRASH);
    rig_say(0, "{'type':'forfeit'}");
    rig_wait(RIG_GRACE_MS * 10L);
    EXPECT_TYPES(0, "start turn turn turn end");
    cr_assert_eq(rig.match->seats[0].verdict, VERDICT_OK);
}

Test(match_forfeits, only_the_first_fault_of_a_seat_counts)
{
    rig_start_game("cachex", "{}");
    rig_fault(1, VERDICT_MEMORY);
    rig_fault(1, VERDICT_CRASH);
    rig_act("['PLACE',0,0]");
    rig_finish();
    EXPECT_COLUMN("verdict", "['ok','memory']");
    EXPECT_TYPES(1, "start error end");
}

Test(match_forfeits, a_failure_to_start_takes_effect_at_turn_0)
{
    rig_open(rig_plan("goats", "{'players':3}", "test"));
    rig_ready(1);
    rig_fault(0, VERDICT_CRASH);
    rig_ready(2);
    EXPECT_JSON(rig_last(1, "events"), "[{'turn':0,'seat':0,'forfeit':'crash'}]");
    EXPECT_JSON(rig_last(1, "turn"), "1");
    EXPECT_JSON(rig_last(1, "state.round"), "1");
}

Test(match_forfeits, a_fault_after_ready_is_no_failure_to_start_however_slow_the_others_are)
{
    rig_open(rig_plan("cachex", "{}", "test"));
    rig_ready(1);
    rig_fault(1, VERDICT_CRASH);
    rig_ready(0);
    rig_act("['PLACE',0,0]");
    EXPECT_JSON(at(rig_finish(), "events.-1"), "{'turn':2,'seat':1,'forfeit':'crash'}");
}

Test(match_forfeits, the_others_play_on_and_the_seat_has_no_more_turns)
{
    rig_start_game("goats", "{'players':3,'max_rounds':3}");
    rig_fault(0, VERDICT_CRASH);
    for (int turn = 0; turn < 6; turn++)
        rig_act("[]");
    EXPECT_JSON(at(rig_finish(), "events.-1.turn"), "7");
    EXPECT_TYPES(0, "start turn error end");
    EXPECT_TYPES(2, "start turn turn turn end");
}

Test(match_forfeits, a_seat_keeps_its_winnings_and_its_goats_go_to_the_foot)
{
    struct prng prng = prng_seeded(1);
    rig_start_game("goats", "{}");
    while (rig_seat_to_move() != 0 || json_integer_value(rig_last(0, "state.scores.0")) == 0)
        rig_act_at_random(&prng);
    const json_t *before = rig_last(0, "state");
    cr_assert_str_neq(spelled(at(before, "goats.0")), "[0,0,0,0,0,0]");
    rig_fault(0, VERDICT_CRASH);
    const json_t *record = rig_finish();
    EXPECT_JSON(at(record, "state.goats.0"), "[0,0,0,0,0,0]");
    cr_assert(json_equal(at(record, "state.goats.1"), at(before, "goats.1")));
    cr_assert(json_equal(at(record, "result.seats.0.score"), at(before, "scores.0")));
}

Test(match_forfeits, its_tokens_go_to_cell_0)
{
    rig_start_game("chutes", "{'tokens':1,'JStack':[0]}");
    rig_act("0");
    rig_act("0");
    EXPECT_JSON(rig_last(0, "state.cells"), "[[3],[1]]");
    rig_fault(0, VERDICT_CRASH);
    EXPECT_JSON(at(rig_finish(), "state.cells"), "[[0],[1]]");
}

Test(match_forfeits, its_stones_stay)
{
    rig_start_game("cachex", "{'size':3}");
    rig_act("['PLACE',0,0]");
    rig_act("['PLACE',2,2]");
    rig_fault(0, VERDICT_CRASH);
    EXPECT_JSON(at(rig_finish(), "state.board"), "['r..','...','..b']");
}

Test(match_forfeits, the_last_seat_left_wins_at_once)
{
    rig_start_game("goats", "{'players':3}");
    rig_fault(0, VERDICT_CRASH);
    rig_fault(1, VERDICT_CRASH);
    const json_t *record = rig_finish();
    EXPECT_JSON(at(record, "result.reason"), "'forfeit'");
    EXPECT_JSON(at(record, "result.winners"), "[2]");
    EXPECT_TYPES(2, "start end");
}

Test(match_forfeits, a_last_seat_that_had_a_fault_waiting_does_not_win)
{
    rig_start_game("cachex", "{}");
    rig_fault(1, VERDICT_CRASH);
    rig_fault(0, VERDICT_CRASH);
    EXPECT_JSON(at(rig_finish(), "result.winners"), "[]");
    EXPECT_COLUMN("rank", "[2,1]");
    EXPECT_COLUMN("score", "[0,0]");
}

Test(match_forfeits, a_later_forfeit_ranks_above_an_earlier_one_and_ties_skip_ranks)
{
    rig_start_game("goats", "{'players':4,'max_rounds':2}");
    rig_act("[]");
    rig_fault(1, VERDICT_CRASH);
    rig_act("[]");
    rig_act("[]");
    rig_fault(0, VERDICT_CRASH);
    rig_act("[]");
    rig_act("[]");
    EXPECT_JSON(at(rig_finish(), "result.winners"), "[2,3]");
    EXPECT_COLUMN("rank", "[3,4,1,1]");
}

Test(match_forfeits, a_seat_that_stayed_ranks_above_a_richer_one_that_forfeited)
{
    rig_start_game("chutes", "{'treasurePotB':[100,60]}");
    rig_act("0");
    rig_act("0");
    rig_fault(0, VERDICT_CRASH);
    rig_finish();
    EXPECT_COLUMN("score", "[4.5,1.5]");
    EXPECT_COLUMN("rank", "[2,1]");
}

Test(match_forfeits, seats_that_fail_to_start_tie_in_whatever_order_they_fail)
{
    rig_open(rig_plan("goats", "{'players':3}", "test"));
    rig_fault(2, VERDICT_CRASH);
    rig_ready(1);
    rig_fault(0, VERDICT_MEMORY);
    EXPECT_JSON(at(rig_finish(), "events"),
                "[{'turn':0,'seat':0,'forfeit':'memory'},{'turn':0,'seat':2,'forfeit':'crash'}]");
    EXPECT_COLUMN("rank", "[2,1,2]");
}

Test(match_forfeits, nobody_wins_if_all_fail_to_start)
{
    rig_open(rig_plan("chutes", "{'players':32}", "test"));
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        rig_fault(seat, VERDICT_CRASH);
    const json_t *record = rig_finish();
    EXPECT_JSON(at(record, "result.winners"), "[]");
    EXPECT_JSON(at(record, "result.reason"), "'forfeit'");
    EXPECT_JSON(at(record, "result.seats.31.rank"), "1");
}

/* The dice of every turn that seat 2 played. */
static json_t *dice_of_last_seat(bool one_leaves)
{
    struct prng prng = prng_seeded(one_leaves);
    json_t *dice = json_array();
    rig_start_game("goats", "{'players':3,'max_rounds':6}");
    if (one_leaves)
        rig_fault(1, VERDICT_CRASH);
    while (rig.match->phase == MATCH_PLAYING) {
        if (rig_seat_to_move() == 2)
            json_array_append(dice, rig_last(2, "state.dice"));
        rig_act_at_random(&prng);
    }
    return dice;
}

Test(match_forfeits, a_seat_gets_the_same_rolls_whatever_anybody_did)
{
    json_t *calm = dice_of_last_seat(false);
    json_t *troubled = dice_of_last_seat(true);
    cr_assert_eq(json_array_size(calm), 6);
    cr_assert(json_equal(calm, troubled));
    json_decref(calm);
    json_decref(troubled);
}

Test(match_forfeits, exit_rolls_come_from_a_second_stream)
{
    struct prng prng = prng_seeded(1);
    struct buffer rolls = {0};
    struct buffer exit_rolls = {0};
    rig_start_game("chutes", "{'Hold':[100,1,1],'max_rounds':20}");
    rig_play_out(&prng);
    size_t index;
    json_t *event;
    const json_t *events = at(rig_finish(), "events");
    json_array_foreach (events, index, event) {
        if (index % 2 == 0)
            buffer_append_text(&rolls, spelled(at(event, "roll")));
        if (index % 2 == 0 && at(event, "exit_roll") && exit_rolls.length < 3)
            buffer_append_text(&exit_rolls, spelled(at(event, "exit_roll")));
    }
    /* The vectors of test_dice.c. */
    EXPECT_WRITTEN(&rolls, "32142442423421342543");
    EXPECT_WRITTEN(&exit_rolls, "661");
}
