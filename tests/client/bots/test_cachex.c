#include "common/games/cachex/cachex.h"
#include "tests/client/bots/choice.h"
#include "tests/client/bots/positions.h"

static const char *const searchers[] = {"search2", "search3", "search4"};

/* Pretends that the board after this move has stood so often already. */
static void repeat_board_after(struct cachex_state *state, game_move move, unsigned times)
{
    struct cachex_board before = state->board;
    for (unsigned i = 0; i < times; i++) {
        cachex_game.rules->play(state, move, NULL, NULL);
        state->board = before;
    }
}

static void assert_searchers_choose(const char *action)
{
    for (size_t i = 0; i < COUNT_OF(searchers); i++)
        assert_chooses(searchers[i], action);
}

Test(greedy_stones, prefers_a_capture_to_a_win)
{
    set_board("r.... r.... r.bb. rrr.. .b...", CACHEX_RED);
    assert_chooses("greedy-stones", "['PLACE',1,3]");
}

Test(greedy_stones, steals)
{
    playout_start(&cachex_game, "{}");
    playout_play("['PLACE',0,0]");
    assert_chooses("greedy-stones", "['STEAL']");
}

Test(search, prefers_a_win_to_a_capture)
{
    set_board("r.... r.... r.bb. rrr.. .bb..", CACHEX_RED);
    assert_searchers_choose("['PLACE',4,0]");
}

Test(search, stops_a_win)
{
    set_board("r... r... r... ....", CACHEX_BLUE);
    assert_searchers_choose("['PLACE',3,0]");
}

Test(search, captures_when_no_block_would_do)
{
    set_board("..r.. .brb. ..rr. ..r.. .....", CACHEX_BLUE);
    for (size_t i = 0; i < COUNT_OF(searchers); i++) {
        struct cachex_board board = ((struct cachex_state *)playout.state)->board;
        cr_assert_gt(cachex_apply(playout.state, choice_of(searchers[i], 1), &board).count, 0);
    }
}

Test(search, steals_a_strong_opening)
{
    playout_start(&cachex_game, "{}");
    playout_play("['PLACE',3,4]");
    assert_searchers_choose("['STEAL']");
}

Test(search, does_not_repeat_when_ahead)
{
    for (unsigned times = 3; times < CACHEX_DRAWING_OCCURRENCES; times += 3) {
        struct cachex_state *state = set_board("..... ..... ..bb. .rr.. .r...", CACHEX_RED);
        assert_chooses("search2", "['PLACE',1,3]");
        repeat_board_after(state, cachex_hex(1, 3), times);
        for (size_t i = 0; i < COUNT_OF(searchers); i++)
            assert_avoids(searchers[i], "['PLACE',1,3]");
    }
}

Test(search, takes_a_draw_by_repetition_when_lost)
{
    struct cachex_state *state = set_board("..r.. ..r.. ..r.. ..r.. .....", CACHEX_BLUE);
    repeat_board_after(state, cachex_hex(0, 0), CACHEX_DRAWING_OCCURRENCES - 1);
    assert_searchers_choose("['PLACE',0,0]");
}

Test(search, stops_a_win_that_would_come_on_the_last_turn)
{
    set_board("r... r... r... ....", CACHEX_BLUE)->progress.turns_played = CACHEX_MAX_TURNS - 2;
    assert_searchers_choose("['PLACE',3,0]");
}

Test(search, opens_by_its_seed)
{
    playout_start(&cachex_game, "{'size':5}");
    for (size_t i = 0; i < COUNT_OF(searchers); i++) {
        game_move first = choice_of(searchers[i], 0);
        cr_assert_eq(choice_of(searchers[i], 0), first);
        bool varies = false;
        for (uint64_t seed = 1; seed < 20 && !varies; seed++)
            varies = choice_of(searchers[i], seed) != first;
        cr_assert(varies, "%s", searchers[i]);
    }
}
