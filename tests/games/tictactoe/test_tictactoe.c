/* Whole matches of a game that the referee was not written for. rig_finish replays each record. */
#include "tests/support/rig.h"

TestSuite(tictactoe, .fini = rig_close);

static void play_squares(const char *squares)
{
    rig_start_game("tictactoe", "{}");
    for (; *squares; squares++)
        rig_act((char[]){*squares, '\0'});
}

Test(tictactoe, a_turn_shows_the_board_and_the_empty_squares)
{
    play_squares("40");
    EXPECT_JSON(rig_last(0, "state"), "{'squares':[2,0,0,0,1,0,0,0,0]}");
    EXPECT_JSON(rig_last(0, "legal"), "[1,2,3,5,6,7,8]");
}

Test(tictactoe, a_line_wins)
{
    play_squares("021486");
    EXPECT_JSON(at(rig_finish(), "result.reason"), "'line'");
    EXPECT_COLUMN("rank", "[2,1]");
}

Test(tictactoe, a_line_on_the_last_square_wins)
{
    play_squares("012345768");
    EXPECT_JSON(at(rig_finish(), "result.reason"), "'line'");
    EXPECT_COLUMN("rank", "[1,2]");
}

Test(tictactoe, a_full_board_is_a_draw)
{
    play_squares("012435768");
    EXPECT_JSON(at(rig_finish(), "result.reason"), "'full'");
    EXPECT_COLUMN("rank", "[1,1]");
}

Test(tictactoe, a_mark_on_a_taken_square_forfeits)
{
    play_squares("44");
    EXPECT_MENTION(spelled(at(rig_finish(), "result.seats.1")), "an empty square");
    EXPECT_COLUMN("verdict", "['ok','illegal-action']");
}

Test(tictactoe, a_record_with_another_move_does_not_replay)
{
    play_squares("021486");
    json_t *record = rig_finish();
    json_object_set_new(at(record, "events.-1"), "action", json_integer(7));
    struct error err;
    cr_assert_not(rig_verify(record, &err));
}
