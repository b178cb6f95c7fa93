/* The rules of play. Those that make the board are in test_chutes_board.c. */
#include "common/games/chutes/chutes.h"
#include "tests/support/playout.h"

#include <stdlib.h>

static struct chutes_state *start(const char *settings, const char *tiles)
{
    playout_start(&chutes_game, settings);
    char *setup = alloc_printf("{'tiles':[%s]}", tiles);
    playout_setup(setup);
    free(setup);
    return playout.state;
}

/* Gives the turn to a seat, so that a test needs no idle turns of the others. */
static void give_turn(unsigned seat)
{
    struct progress *progress = playout.state;
    progress->seat = (uint8_t)seat;
    progress->rolled = false;
}

static const char *turn_of(unsigned seat, const char *faces, const char *action)
{
    give_turn(seat);
    return playout_turn(faces, action);
}

/* Three tokens land on cell 6: seat 0's with key 2, then seat 1's with 5, then seat 0's with 5. */
static void fill_hold(const char *tile)
{
    char *tiles = alloc_printf("{'cell':6,'tile':'%s','factor':2}", tile);
    struct chutes_state *state = start("{'players':3,'tokens':2}", tiles);
    free(tiles);
    state->tokens[0].cell = 4;
    state->tokens[1].cell = state->tokens[2].cell = 1;
    turn_of(0, "2", "0");
    turn_of(1, "5", "0");
    turn_of(0, "5", "1");
    assert_json(playout_field("keys"), "[[2,5],[5,0],[0,0]]");
}

static const char *legal_for(unsigned seat, const char *face)
{
    give_turn(seat);
    playout_roll(face);
    return playout_legal();
}

Test(chutes, rule_1_tokens_start_on_cell_0_and_share_cells)
{
    cr_assert_eq(start("{'tokens':2,'board':[4,3,2]}", "")->last_cell, 23);
    assert_json(playout_state(), "{'round':1,'cells':[[0,0],[0,0]],'keys':[[0,0],[0,0]],"
                                 "'ahead':[[0,0],[0,0]],'treasure':[0,0],'scores':[0,0]}");
    assert_json(playout_turn("3", "1"), "{'roll':3,'to':3,'treasure':0}");
    playout_turn("3", "0");
    assert_json(playout_field("cells"), "[[0,3],[3,0]]");
}

Test(chutes, rule_4_a_token_may_not_pass_the_last_cell)
{
    start("{'tokens':2,'board':[8,1,1]}", "");
    playout_turn("5", "0");
    assert_json(legal_for(0, "2"), "[0,1]");
    assert_json(legal_for(0, "3"), "[1]");
    assert_refused("0", "may not pass the last cell");
    playout_play("1");
    give_turn(0);
    assert_json(playout_skip("5"), "{'roll':5}");
}

Test(chutes, rule_4_a_player_who_can_pick_must_name_a_token)
{
    static const char *const actions[] = {"null", "3",   "-1",  "4294967296",
                                          "0.0",  "'0'", "[0]", "false"};
    start("{}", "");
    playout_roll("1");
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        assert_refused(actions[i], "an integer from 0 to 2");
}

Test(chutes, rule_5_only_the_cell_landed_on_takes_effect)
{
    start("{}", "{'cell':1,'tile':'treasurePotA'},{'cell':2,'tile':'Hold','factor':1},"
                "{'cell':3,'tile':'JStack','factor':1}");
    assert_json(playout_turn("4", "0"), "{'roll':4,'to':4,'treasure':0}");
}

Test(chutes, rule_6_pot_a_gives_its_amount_while_removals_last)
{
    start("{'treasurePotA':[1,7,2]}", "{'cell':3,'tile':'treasurePotA'}");
    playout_turn("3", "0");
    playout_roll("3");
    assert_contains(playout_field("options"), "\"treasure\":7,\"pot\":7");
    playout_play("0");
    assert_json(playout_turn("3", "1"), "{'roll':3,'to':3,'treasure':0}");
    assert_json(playout_field("treasure"), "[7,7]");
}

Test(chutes, rule_6_pot_b_gives_the_landing_roll_or_what_is_left)
{
    start("{'treasurePotB':[1,6]}", "{'cell':4,'tile':'treasurePotB'}");
    assert_json(playout_turn("4", "0"), "{'roll':4,'to':4,'treasure':4}");
    assert_json(playout_turn("4", "0"), "{'roll':4,'to':4,'treasure':2}");
    assert_json(playout_turn("4", "1"), "{'roll':4,'to':4,'treasure':0}");
}

Test(chutes, rule_7_any_token_leaves_a_hold_on_its_key)
{
    fill_hold("Hold");
    assert_json(playout_field("ahead"), "[[0,0],[0,0],[0,0]]");
    assert_json(legal_for(0, "2"), "[0]");
    assert_json(legal_for(0, "5"), "[1]");
    assert_refused("0", "only on a roll of 2, its key");
    assert_json(playout_field("options"),
                "[{'action':1,'to':null,'tile':'Hold','factor':2,'queue':[2,5,5]}]");
}

Test(chutes, rule_7_the_earliest_arrival_leaves_a_hold_q_first)
{
    fill_hold("HoldQ");
    assert_json(playout_field("ahead"), "[[0,2],[1,0],[0,0]]");
    assert_json(legal_for(0, "5"), "[]");
    assert_refused("1", "only the head of a HoldQ may leave");
    turn_of(0, "2 1", "0");
    assert_json(playout_field("ahead"), "[[0,1],[0,0],[0,0]]");
    assert_json(legal_for(1, "5"), "[0,1]");
}

Test(chutes, rule_7_the_highest_key_then_the_earliest_leaves_a_priority_hold_first)
{
    fill_hold("PriorityHold");
    assert_json(playout_field("ahead"), "[[2,1],[0,0],[0,0]]");
    assert_json(legal_for(0, "2"), "[]");
    assert_json(legal_for(0, "5"), "[]");
    assert_json(legal_for(1, "6"), "[1]");
    assert_json(playout_field("options"), "[{'action':1,'to':6,'tile':'PriorityHold','treasure':0,"
                                          "'factor':2,'queue':[5,5,2]}]");
    turn_of(1, "5 1", "0");
    assert_json(playout_field("ahead"), "[[1,0],[0,0],[0,0]]");
}

Test(chutes, rule_8_the_exit_roll_times_the_factor_is_the_move_and_it_is_the_landing_roll)
{
    start("{}", "{'cell':2,'tile':'Hold','factor':3},{'cell':14,'tile':'treasurePotB'},"
                "{'cell':17,'tile':'HoldQ','factor':1}");
    turn_of(0, "2", "0");
    turn_of(0, "2", "1");
    assert_json(turn_of(0, "2 4", "0"), "{'roll':2,'to':14,'treasure':4,'exit_roll':4}");
    turn_of(0, "2 5", "1");
    assert_json(playout_field("keys"), "[[0,5,0],[0,0,0]]");
}

Test(chutes, rule_8_an_exit_below_0_lands_on_cell_0)
{
    start("{'tokens':1}", "{'cell':5,'tile':'Hold','factor':-1000000}");
    turn_of(0, "5", "0");
    assert_json(turn_of(0, "5 6", "0"), "{'roll':5,'to':0,'treasure':0,'exit_roll':6}");
    assert_json(playout_field("keys"), "[[0],[0]]");
}

Test(chutes, rule_8_an_exit_beyond_the_last_cell_keeps_the_key_and_the_place)
{
    start("{'tokens':1,'board':[2,5,1]}", "{'cell':3,'tile':'HoldQ','factor':2}");
    playout_turn("3", "0");
    playout_turn("3", "0");
    assert_json(playout_turn("3 4", "0"), "{'roll':3,'to':3,'treasure':0,'exit_roll':4}");
    assert_json(playout_field("keys"), "[[3],[3]]");
    assert_json(playout_field("ahead"), "[[0],[1]]");
    playout_skip("3");
    playout_turn("3 3", "0");
    cr_assert_str_eq(playout_ending(), "finish");
}

Test(chutes, rule_8_a_token_sent_back_to_its_hold_arrives_anew)
{
    start("{'tokens':1,'board':[2,2,3]}",
          "{'cell':2,'tile':'HoldQ','factor':4},{'cell':6,'tile':'JStack','factor':-1}");
    playout_turn("2", "0");
    playout_turn("2", "0");
    assert_json(playout_turn("2 1", "0"), "{'roll':2,'to':2,'treasure':0,'exit_roll':1}");
    assert_json(playout_field("keys"), "[[1],[2]]");
    assert_json(playout_field("ahead"), "[[1],[0]]");
}

Test(chutes, rule_9_a_jstack_changes_floor_and_keeps_the_landing_roll)
{
    start("{}", "{'cell':2,'tile':'JStack','factor':1},{'cell':202,'tile':'treasurePotB'},"
                "{'cell':6,'tile':'JStack','factor':-1},{'cell':406,'tile':'JStack','factor':-1},"
                "{'cell':306,'tile':'Hold','factor':1}");
    assert_json(playout_turn("2", "0"), "{'roll':2,'to':202,'treasure':2}");
    assert_json(playout_turn("6", "0"), "{'roll':6,'to':306,'treasure':0}");
    assert_json(playout_field("keys"), "[[0,0,0],[6,0,0]]");
}

Test(chutes, rule_9_a_token_stops_free_on_a_jstack_that_it_has_used)
{
    start("{'tokens':1}", "{'cell':1,'tile':'JStack','factor':1},"
                          "{'cell':101,'tile':'JStack','factor':1},"
                          "{'cell':201,'tile':'JStack','factor':-1},"
                          "{'cell':5,'tile':'JStack','factor':1}");
    playout_roll("1");
    assert_json(playout_field("options"), "[{'action':0,'to':101,'tile':'JStack','treasure':0}]");
    playout_play("0");
    playout_turn("5", "0");
    assert_json(playout_field("cells"), "[[101],[5]]");
    assert_json(playout_field("keys"), "[[0],[0]]");
}

/* Rule 9 word for word, with a mark on every JStack used. */
static uint32_t follow_with_marks(const struct chutes_state *state, int cell, int roll)
{
    const struct chutes_cell *cells = chutes_cells(state);
    int floors = (int)state->floors;
    int floor_cells = (int)(state->width * state->depth);
    bool used[64] = {false};
    while (cells[cell].tile == CHUTES_JSTACK && !used[cell]) {
        used[cell] = true;
        int floor = ((cell / floor_cells + cells[cell].factor * roll) % floors + floors) % floors;
        cell = cell % floor_cells + floor * floor_cells;
    }
    return (uint32_t)cell;
}

Test(chutes, rule_9_every_chain_ends_where_marking_the_used_jstacks_would_end_it)
{
    struct prng prng = prng_seeded(9);
    for (unsigned board = 0; board < 400; board++) {
        char *settings =
            alloc_printf("{'board':[2,2,%u],'JStack':[%u]}", 1 + board % 8, board % 3 ? 100 : 70);
        const struct chutes_state *state = start(settings, "");
        free(settings);
        game_draw_setup(&chutes_game, playout.state, &prng.chance);
        for (int cell = 0; cell <= (int)state->last_cell; cell++) {
            for (int roll = 1; roll <= 17; roll++)
                cr_assert_eq(chutes_preview(state, cell, roll).cell,
                             follow_with_marks(state, cell, roll));
        }
    }
}

Test(chutes, rule_10_the_game_ends_at_once_on_the_last_cell_even_by_a_jstack)
{
    start("{'board':[2,2,2]}", "{'cell':3,'tile':'JStack','factor':-1}");
    assert_json(playout_turn("3", "0"), "{'roll':3,'to':7,'treasure':0}");
    cr_assert_str_eq(playout_ending(), "finish");
    assert_json(playout_field("scores"), "[33,0]");
}

Test(chutes, rule_10_nobody_is_paid_for_finishing_at_the_round_limit)
{
    start("{'max_rounds':2}", "");
    for (unsigned turn = 0; turn < 4; turn++)
        playout_turn("1", "0");
    cr_assert_str_eq(playout_ending(), "round-limit");
    assert_json(playout_field("round"), "2");
    assert_json(playout_field("scores"), "[0,0]");
}

static int compare_finisher_with_collector(const char *values)
{
    char *settings = alloc_printf("{'board':[1,5,1],'values':%s,'treasurePotA':[1,3,9]}", values);
    start(settings, "{'cell':1,'tile':'treasurePotA'}");
    free(settings);
    playout_turn("1", "0");
    playout_turn("4", "0");
    return game_compare_seats(&chutes_game, playout.state, 1, 0);
}

Test(chutes, rule_11_the_highest_exact_score_wins_and_ties_are_shared)
{
    cr_assert_lt(compare_finisher_with_collector("[0.299,0.1]"), 0);
    cr_assert_eq(compare_finisher_with_collector("[0.3,0.1]"), 0);
    cr_assert_gt(compare_finisher_with_collector("[0.301,0.1]"), 0);
    assert_contains(playout_state(), "\"scores\":[0.3,0.301]");
}

Test(chutes, tokens_that_are_forfeited_leave_their_queues)
{
    fill_hold("HoldQ");
    give_turn(1);
    game_forfeit(&chutes_game, playout.state);
    assert_json(playout_field("cells"), "[[6,6],[0,0],[0,0]]");
    assert_json(playout_field("keys"), "[[2,5],[0,0],[0,0]]");
    assert_json(playout_field("ahead"), "[[0,1],[0,0],[0,0]]");
}

Test(chutes, the_state_of_an_open_turn_is_as_in_the_protocol)
{
    struct chutes_state *state = start(
        "{'tokens':2}", "{'cell':4,'tile':'treasurePotA'},{'cell':7,'tile':'HoldQ','factor':3}");
    turn_of(0, "4", "1");
    state->tokens[1].cell = 3;
    turn_of(0, "4", "1");
    state->tokens[2].cell = 12;
    state->tokens[3].cell = 5;
    turn_of(1, "2", "1");
    state->progress.round = 5;
    playout_roll("4");
    assert_json(playout_state(),
                "{'round':5,'roll':4,'cells':[[0,7],[12,7]],'keys':[[0,4],[0,2]],"
                "'ahead':[[0,0],[0,1]],'treasure':[5,0],'scores':[7.5,0],'options':["
                "{'action':0,'to':4,'tile':'treasurePotA','treasure':5,'pot':245},"
                "{'action':1,'to':null,'tile':'HoldQ','factor':3,'queue':[4,2]}]}");
}
