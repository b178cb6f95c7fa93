/* A replay must refuse every record that was changed. */
#include "referee/match/replay.h"
#include "tests/support/rig.h"

TestSuite(replay, .fini = rig_close);

struct edit {
    const char *parent; /* NULL for the record itself */
    const char *key;
    const char *value; /* NULL removes it */
    const char *complaint;
};

static void apply(json_t *record, struct edit edit)
{
    json_t *parent = edit.parent ? at(record, edit.parent) : record;
    size_t index = strtoul(edit.key, NULL, 10);
    if (json_is_array(parent) && edit.value)
        json_array_set_new(parent, index, json_of(edit.value));
    else if (json_is_array(parent))
        json_array_remove(parent, index);
    else if (edit.value)
        json_object_set_new(parent, edit.key, json_of(edit.value));
    else
        json_object_del(parent, edit.key);
}

static void expect_refusals(const struct edit *edits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        json_t *changed = json_deep_copy(rig.record);
        struct error err;
        apply(changed, edits[i]);
        cr_assert_not(rig_verify(changed, &err), "edit %zu, of %s, passed", i, edits[i].key);
        EXPECT_MENTION(err.text, edits[i].complaint);
        json_decref(changed);
    }
}

static void play_cachex(void)
{
    rig_start_game("cachex", "{'size':3}");
    rig_act("['PLACE',0,2]");
    rig_say(1, "{'type':'forfeit'}");
    rig_finish();
}

static void play_at_random(const char *game, const char *settings)
{
    struct prng prng = prng_seeded(1);
    rig_start_game(game, settings);
    rig_play_out(&prng);
    rig_finish();
}

/* The example in docs/records.md, computed with Python's hashlib. */
Test(replay, the_digest_is_as_specified)
{
    play_cachex();
    EXPECT_JSON(at(rig.record, "digest"),
                "'702d3c87b968f53f8f21463a0d4036d3082f4a4c0a0100bbc48257b7c968cbb8'");
}

Test(replay, changed_dice_are_refused)
{
    static const struct edit edits[] = {
        {"events.2", "dice", "[6,6,6,6]", "turn 3: \"dice\" is recorded as [6,6,6,6]"},
        {"events.2", "dice", NULL, "recorded as missing"},
        {NULL, "seed", "'other'", "turn 1"},
    };
    play_at_random("goats", "{'max_rounds':5}");
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, without_a_seed_the_setup_and_the_rolls_must_still_be_possible)
{
    static const struct edit edits[] = {
        {"events.0", "roll", "7", "turn 1: a roll is missing or impossible"},
        {"events.0", "roll", NULL, "turn 1: a roll is missing or impossible"},
        {"events.0", "to", "499", "\"to\""},
        {"setup.tiles.0", "tile", "'lava'", "unknown tile"},
        {"result.seats.0", "score", "1.0001", "the score of seat 0"},
    };
    struct error err;
    play_at_random("chutes", "{'max_rounds':5}");
    json_object_set_new(rig.record, "seed", json_null());
    cr_assert(rig_verify(rig.record, &err), "%s", err.text);
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, changed_moves_are_refused)
{
    static const struct edit edits[] = {
        {"events.0", "action", "['PLACE',1,1]", "turn 1: its action is illegal"},
        {"events.0", "action", "['PLACE',0,0]", "in its state"},
        {"events.0", "action", "null", "it has no action"},
        {"events.0", "captured", "[[1,1]]", "\"captured\""},
        {"events.0", "forfeit", "'cheating'", "turn 1: the event is recorded as"},
        {"events.0", "seat", "1", "\"seat\""},
        {"events.0", "turn", "2", "\"turn\""},
        {"events", "0", NULL, "turn 1"},
        {"events", "0", "7", "turn 1"},
        {"events", "1", NULL, "stop before the game is over"},
        {"events.1", "seat", "0", "\"seat\""},
        {"events.1", "forfeit", "'crash'", "the verdict of seat 1"},
        {"events.1", "forfeit", "'ok'", "turn 2"},
        {"events", "1", "{'turn':0,'seat':99,'forfeit':'crash'}", "cannot happen"},
    };
    play_cachex();
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, a_move_after_the_end_is_refused)
{
    struct error err;
    play_cachex();
    json_array_append_new(at(rig.record, "events"),
                          json_of("{'turn':3,'seat':0,'action':['PLACE',0,0],'captured':[]}"));
    cr_assert_not(rig_verify(rig.record, &err));
    EXPECT_MENTION(err.text, "the game was over");
}

Test(replay, a_changed_setup_roll_or_state_is_refused)
{
    static const struct edit edits[] = {
        {"setup.tiles", "0", NULL, "in its setup"},
        {"setup.tiles.40", "cell", "499", "item 41 of \"tiles\" is recorded as {\"cell\":499"},
        {"events.0", "roll", "6", "\"roll\""},
        {"events.0", "to", "499", "\"to\""},
        {"events.0", "treasure", "1000", "\"treasure\""},
        {"state.cells.0", "0", "499", "in its state"},
        {NULL, "state", NULL, "in its state"},
    };
    play_at_random("chutes", "{'max_rounds':5}");
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, a_changed_result_is_refused)
{
    static const struct edit edits[] = {
        {"result", "winners", "[1]", "\"winners\""},
        {"result", "reason", "'connection'", "\"reason\""},
        {"result", "reason", "'void'", "in its result"},
        {"result.seats.1", "rank", "1", "the rank of seat 1"},
        {"result.seats.0", "score", "1.0001", "the score of seat 0"},
        {"result.seats.1", "verdict", "'ok'", "the verdict of seat 1"},
        {"result.seats", "1", NULL, "has 1 seats"},
        {"result.seats.0", "name", NULL, "needs a name"},
        {NULL, "result", NULL, "needs a reason"},
    };
    play_cachex();
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, the_digest_catches_edits_that_leave_a_legal_game)
{
    static const struct edit edits[] = {
        {"result.seats.0", "name", "'eve'", "digest"},
        {NULL, "seed", "'other'", "digest"},
        {NULL, "digest", "7", "digest"},
    };
    play_cachex();
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, a_finished_match_cannot_be_passed_off_as_void)
{
    struct error err;
    play_cachex();
    apply(rig.record, (struct edit){.parent = "result", .key = "reason", .value = "'void'"});
    apply(rig.record, (struct edit){.parent = "result", .key = "winners", .value = "[]"});
    apply(rig.record, (struct edit){.parent = "result.seats.1", .key = "rank", .value = "1"});
    cr_assert_not(rig_verify(rig.record, &err));
    EXPECT_MENTION(err.text, "digest");
}

Test(replay, what_is_no_record_is_refused_with_the_cause)
{
    static const struct edit edits[] = {
        {NULL, "format", "2", "newer referee"}, {NULL, "format", NULL, "not a record"},
        {NULL, "seed", "7", "not a record"},    {NULL, "events", "{}", "not a record"},
        {NULL, "game", "'chess'", "chess"},     {"settings", "size", "99", "size"},
    };
    play_cachex();
    expect_refusals(edits, COUNT_OF(edits));
}

Test(replay, measurements_new_fields_and_respelled_numbers_do_not_matter)
{
    struct error err = {0};
    play_cachex();
    apply(rig.record, (struct edit){.key = "measured"});
    apply(rig.record, (struct edit){.parent = "result", .key = "comment", .value = "'bold'"});
    apply(rig.record, (struct edit){.parent = "result.seats.0", .key = "score", .value = "1.0"});
    cr_assert(rig_verify(rig.record, &err), "%s", err.text);
}

Test(replay, a_match_taken_up_at_a_turn_gets_that_turns_dice)
{
    play_at_random("goats", "{'max_rounds':5}");
    char *text = json_dumps(rig.record, 0);
    struct recorded recorded;
    struct error err;
    cr_assert(recorded_parse((struct span){text, strlen(text)}, &recorded, &err));
    cr_assert_null(replay_until(&recorded, 11, &err));
    EXPECT_MENTION(err.text, "its last is turn 10");

    struct match_plan plan = rig_plan("goats", "{}", "unused");
    timeline_free(plan.timeline);
    plan.timeline = replay_until(&recorded, 6, &err);
    rig_start(plan);
    EXPECT_JSON(rig_last(1, "turn"), "6");
    cr_assert(json_equal(rig_last(1, "state.dice"), at(recorded.events, "5.dice")));
    recorded_free(&recorded);
    free(text);
}
