/* What a match says to its seats, and what it makes of their answers. */
#include "tests/support/rig.h"

TestSuite(match_messages, .fini = rig_close);

Test(match_messages, start_gives_the_terms_and_the_opening_position)
{
    rig_open(rig_plan("cachex", "{'size':3}", "test"));
    EXPECT_JSON(rig.inbox[1],
                "[{'type':'start','protocol':1,'match':'7','game':'cachex','seat':1,"
                "'players':['ada','bob'],'settings':{'size':3},'seed':933918705,"
                "'budget':{'cpu_ms':500,'wall_ms':1000,'memory_mb':100},'setup':{},'events':[],"
                "'state':{'board':['...','...','...']}}]");
}

Test(match_messages, no_turn_is_asked_for_until_every_seat_is_ready)
{
    rig_open(rig_plan("cachex", "{}", "test"));
    rig_ready(0);
    EXPECT_TYPES(0, "start");
    rig_ready(1);
    EXPECT_TYPES(0, "start turn");
}

Test(match_messages, only_the_seat_to_move_gets_a_turn)
{
    rig_start_game("cachex", "{'size':3}");
    EXPECT_TYPES(1, "start");
    rig_act("['PLACE',0,2]");
    EXPECT_TYPES(0, "start turn");
    EXPECT_JSON(at(rig.inbox[1], "-1"),
                "{'type':'turn','turn':2,'cpu_left_ms':500,'wall_left_ms':1000,"
                "'events':[{'turn':1,'seat':0,'action':['PLACE',0,2],'captured':[]}],"
                "'state':{'board':['..r','...','...']},'legal':[['PLACE',0,0],['PLACE',0,1],"
                "['PLACE',1,0],['PLACE',1,1],['PLACE',1,2],['PLACE',2,0],['PLACE',2,1],"
                "['PLACE',2,2],['STEAL']]}");
}

Test(match_messages, events_include_the_seats_own_last_move)
{
    rig_start_game("cachex", "{'size':3}");
    rig_act("['PLACE',0,2]");
    rig_act("['STEAL']");
    EXPECT_JSON(rig_last(0, "events"), "[{'turn':1,'seat':0,'action':['PLACE',0,2],'captured':[]},"
                                       "{'turn':2,'seat':1,'action':['STEAL'],'captured':[]}]");
}

Test(match_messages, a_skipped_turn_is_counted_but_not_asked_for)
{
    rig_start_game("chutes", "{'board':[3,1,1]}");
    EXPECT_TYPES(0, "start");
    EXPECT_JSON(rig_last(1, "turn"), "2");
    rig_say(1, "{'type':'forfeit'}");
    EXPECT_JSON(at(rig_finish(), "measured.turn_ms"), "[null,0]");
}

Test(match_messages, start_holds_a_forced_opening)
{
    struct match_plan plan = rig_plan("cachex", "{'size':3}", "test");
    game_move moves[GAME_MAX_MOVES];
    timeline_open_turn(plan.timeline);
    plan.timeline->game->rules->legal_moves(plan.timeline->state, moves);
    timeline_play(plan.timeline, moves[0]);
    rig_open(plan);
    EXPECT_JSON(rig_last(1, "events.0.action"), "['PLACE',0,0]");
    rig_ready(1);
    rig_fault(0, VERDICT_CRASH);
    const json_t *record = rig_finish();
    EXPECT_JSON(rig_last(1, "events"), "[{'turn':0,'seat':0,'forfeit':'crash'}]");
    EXPECT_JSON(at(record, "opening_turns"), "1");
}

Test(match_messages, ready_can_ask_for_no_list_of_legal_actions)
{
    rig_open(rig_plan("goats", "{}", "test"));
    rig_say(0, "{'type':'ready','legal':false}");
    rig_ready(1);
    EXPECT_JSON(rig_last(0, "turn"), "1");
    EXPECT_JSON(rig_last(0, "legal"), "missing");
    rig_act("[]");
    cr_assert_gt(json_array_size(rig_last(1, "legal")), 0);
}

Test(match_messages, a_missing_limit_or_figure_is_null)
{
    struct match_plan plan = rig_plan("cachex", "{}", "test");
    plan.seats[0].budget = (struct budget){NO_LIMIT, NO_LIMIT, NO_LIMIT};
    rig_start(plan);
    EXPECT_JSON(at(rig.inbox[0], "0.budget"), "{'cpu_ms':null,'wall_ms':null,'memory_mb':null}");
    EXPECT_JSON(rig_last(0, "cpu_left_ms"), "null");
    EXPECT_JSON(rig_last(0, "wall_left_ms"), "null");
    rig_fault(0, VERDICT_CRASH);
    EXPECT_JSON(at(rig_finish(), "result.seats.1"),
                "{'name':'bob','rank':1,'score':1,'verdict':'ok','metered':'none','cpu_ms':null,"
                "'wall_ms':0,'memory_mb':null}");
}

Test(match_messages, reported_usage_is_marked_and_never_replaces_the_referees_own)
{
    struct match_plan plan = rig_plan("goats", "{'max_rounds':1}", "test");
    plan.seats[1].is_metered = true;
    rig_start(plan);
    match_set_usage(rig.match, 1, (struct usage){.cpu_ms = 40, .memory_kb = 1536});
    rig_say(0, "{'type':'action','action':[],'usage':{'cpu_ms':7,'memory_mb':2.25}}");
    EXPECT_JSON(rig_last(1, "cpu_left_ms"), "460");
    rig_say(1, "{'type':'action','action':[],'usage':{'cpu_ms':99,'memory_mb':99}}");
    rig_finish();
    EXPECT_COLUMN("metered", "['self','referee']");
    EXPECT_COLUMN("cpu_ms", "[7,40]");
    EXPECT_COLUMN("memory_mb", "[2.25,1.5]");
}

Test(match_messages, an_action_for_an_earlier_turn_or_match_is_ignored)
{
    rig_start_game("goats", "{}");
    rig_act("[]");
    rig_say(0, "{'type':'action','turn':1,'action':[]}");
    rig_say(1, "{'type':'action','turn':1,'action':'nonsense'}");
    rig_say(1, "{'type':'action','match':'6','turn':40,'action':[]}");
    EXPECT_TYPES(0, "start turn");
    EXPECT_TYPES(1, "start turn");
    rig_say(1, "{'type':'action','match':'7','turn':2,'action':[]}");
    EXPECT_JSON(rig_last(0, "turn"), "3");
}

Test(match_messages, a_misplaced_message_is_a_bad_message)
{
    static const struct {
        unsigned seat;
        const char *line;
        const char *cause;
    } cases[] = {
        {1, "{'type':'action','action':[]}", "out of turn"},
        {1, "{'type':'action','turn':1,'action':[]}", "out of turn"},
        {0, "{'type':'action','turn':2,'action':[]}", "a turn that has not come"},
        {0, "{'type':'action','match':'8','action':[]}", "another match"},
        {0, "{'type':'action','match':'six','action':[]}", "another match"},
        {0, "{'type':'ready'}", "`ready` again"},
        {0, "{'type':'join','game':'goats'}", "`join`"},
        {1, "{'type':'hello','name':'bob'}", "`hello`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start_game("goats", "{}");
        rig_say(cases[i].seat, "%s", cases[i].line);
        EXPECT_VERDICT(cases[i].seat, "bad-message", cases[i].cause);
    }
}

Test(match_messages, an_action_before_ready_is_a_failure_to_start)
{
    rig_open(rig_plan("goats", "{}", "test"));
    rig_say(0, "{'type':'action','action':[]}");
    EXPECT_VERDICT(0, "bad-message", "`ready` first");
    rig_ready(1);
    EXPECT_JSON(at(rig_finish(), "events.0.turn"), "0");
}

Test(match_messages, a_ping_or_a_pong_costs_nothing)
{
    rig_start_game("goats", "{}");
    rig_say(0, "{'type':'ping'}");
    rig_say(0, "{'type':'pong'}");
    EXPECT_TYPES(0, "start turn");
}

Test(match_messages, a_wrong_action_of_any_shape_is_illegal)
{
    static const char *const games[] = {"cachex", "goats", "chutes"};
    static const char *const actions[] = {
        "null",
        "true",
        "'STEAL'",
        "-1",
        "0.5",
        "4294967296",
        "{}",
        "[[]]",
        "[null]",
        "['5']",
        "[25]",
        "[4294967301]",
        "['PLACE',0]",
        "['PLACE',0,0,0]",
        "['PLACE',4294967296,0]",
    };
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        for (size_t i = 0; i < COUNT_OF(actions); i++) {
            rig_start_game(games[game], "{}");
            rig_act(actions[i]);
            cr_assert_eq(rig.match->seats[0].verdict, VERDICT_ILLEGAL_ACTION, "%s in %s",
                         actions[i], games[game]);
        }
    }
}

Test(match_messages, a_forfeit_message_gives_up_with_its_own_verdict_and_detail)
{
    rig_start_game("goats", "{'players':3}");
    rig_say(0, "{'type':'forfeit','verdict':'rule','detail':'it used a global'}");
    rig_say(1, "{'type':'forfeit'}");
    rig_finish();
    EXPECT_COLUMN("verdict", "['rule','resigned','ok']");
    EXPECT_COLUMN("detail", "['turn 1: it used a global','turn 2: it gave up']");
}

Test(match_messages, end_gives_the_result_but_never_the_seed_or_anothers_cause)
{
    rig_start(rig_plan("goats", "{'players':3,'max_rounds':1}", "top secret"));
    rig_fault(0, VERDICT_CRASH);
    rig_act("[]");
    rig_act("[]");
    EXPECT_TYPES(0, "start turn error");
    const json_t *record = rig_finish();
    for (unsigned seat = 0; seat < 3; seat++) {
        json_t *result = json_deep_copy(at(record, "result"));
        if (seat != 0)
            json_object_set_new(at(result, "seats.0"), "detail",
                                json_string("only that seat is told why"));
        cr_assert(json_equal(rig_last(seat, "result"), result));
        json_decref(result);
        cr_assert(json_equal(rig_last(seat, "state"), at(record, "state")));
        cr_assert_null(strstr(spelled(rig.inbox[seat]), "top secret"));
    }
}

Test(match_messages, an_anonymous_match_reveals_neither_names_nor_faults_of_others)
{
    struct match_plan plan = rig_plan("cachex", "{}", "test");
    plan.anonymous = true;
    rig_start(plan);
    rig_say(0, "{'type':'forfeit','verdict':'crash','detail':'in ada.py'}");
    rig_finish();
    EXPECT_JSON(at(rig.inbox[1], "0.players"), "['seat-0','bob']");
    cr_assert_null(strstr(spelled(rig.inbox[1]), "ada"));
    EXPECT_JSON(rig_last(0, "result.seats.0.detail"), "'turn 1: in ada.py'");
    EXPECT_COLUMN("name", "['ada','bob']");
}

Test(match_messages, a_void_match_has_no_winner_and_blames_nobody)
{
    rig_start_game("goats", "{}");
    rig_act("[]");
    rig_fault(0, VERDICT_CRASH);
    const json_t *record = rig_void("the referee was stopped");
    EXPECT_JSON(rig_last(1, "result.reason"), "'void'");
    EXPECT_JSON(at(record, "result.detail"), "'the referee was stopped'");
    EXPECT_JSON(at(record, "result.winners"), "[]");
    EXPECT_JSON(at(record, "state.dice"), "missing");
    EXPECT_COLUMN("verdict", "['ok','ok']");
}

Test(match_messages, a_match_can_be_void_before_its_first_turn_and_after_its_last)
{
    rig_open(rig_plan("chutes", "{}", "test"));
    EXPECT_JSON(at(rig_void("no process could be started"), "events"), "[]");

    rig_start_game("goats", "{'max_rounds':1}");
    rig_act("[]");
    rig_act("[]");
    EXPECT_JSON(at(rig_void("a meter could not be read"), "result.winners"), "[]");
}
