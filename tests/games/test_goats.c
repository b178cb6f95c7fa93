#include "common/games/goats/goats.h"
#include "tests/support/mountains.h"
#include "tests/support/playout.h"

#include <stdlib.h>

static struct goats_state *start(const char *settings)
{
    playout_start(&goats_game, settings);
    return playout.state;
}

static void pass(void)
{
    playout_turn("1 2 3 4", "[]");
}

/* Leaves the seat on top of mountain 10, and short of `sets` sets only there. */
static void nearly_complete(struct goats_state *state, unsigned seat, uint8_t sets)
{
    memset(state->players[seat].tokens, sets, GOATS_MOUNTAINS);
    state->players[seat].tokens[TEN] = 0;
    state->players[seat].steps[TEN] = 1;
}

static int compare_seats(unsigned a, unsigned b)
{
    return game_compare_seats(&goats_game, playout.state, a, b);
}

Test(goats, rule_1_the_mountains_have_their_heights_and_piles)
{
    static const uint8_t heights[] = {4, 4, 3, 3, 2, 2};
    cr_assert_arr_eq(goats_heights, heights, sizeof heights);
    start("{}");
    assert_json(playout_state(), "{'round':1,'goats':[[0,0,0,0,0,0],[0,0,0,0,0,0]],"
                                 "'tokens':[[0,0,0,0,0,0],[0,0,0,0,0,0]],'bonuses':[[],[]],"
                                 "'left':[12,11,10,9,8,7,4],'scores':[0,0]}");
}

Test(goats, rule_2_all_but_one_of_several_ones_may_be_turned)
{
    start("{}");
    playout_roll("6 6 1 6");
    assert_refused("[6,6,6,6]", "1 6 6 6 cannot make [6,6,6,6]");
    playout_play("[]");
    playout_roll("6 1 6 1");
    assert_json(playout_field("dice"), "[1,1,6,6]");
    assert_refused("[6,6,6,6]", "even with all but one of the ones turned");
    assert_json(playout_play("[6,6,7]"), "{'dice':[1,1,6,6]}");
}

Test(goats, rule_3_groups_are_disjoint_and_dice_may_be_left_over)
{
    start("{}");
    playout_roll("2 3 4 6");
    assert_refused("[5,7]", "a group of dice of its own");
    playout_play("[5]");
    pass();
    assert_json(playout_field("goats"), "[[1,0,0,0,0,0],[0,0,0,0,0,0]]");
}

static bool lists(const json_t *claims, const json_t *claim)
{
    for (size_t i = 0; i < json_array_size(claims); i++) {
        if (json_equal(json_array_get(claims, i), claim))
            return true;
    }
    return false;
}

/* Tries `claim`, and every claim of up to four sums that begins with it. */
static void check_claims_from(json_t *claim, json_int_t least, const json_t *legal,
                              const char *roll)
{
    game_move move;
    struct error err;
    cr_assert_eq(goats_game.rules->read_action(playout.state, claim, &move, &err),
                 lists(legal, claim), "roll %s", roll);
    size_t length = json_array_size(claim);
    for (json_int_t sum = least; length < GOATS_DICE && sum <= GOATS_HIGHEST_SUM; sum++) {
        json_array_append_new(claim, json_integer(sum));
        check_claims_from(claim, sum, legal, roll);
        json_array_remove(claim, length);
    }
}

Test(goats, rule_3_every_roll_has_exactly_the_listed_claims)
{
    char *path = data_path("goats", "moves.json");
    json_t *rolls = json_load_file(path, 0, NULL);
    cr_assert_eq(json_object_size(rolls), 126);
    const char *roll;
    json_t *expected;
    json_object_foreach (rolls, roll, expected) {
        char faces[] = {roll[6], ' ', roll[2], ' ', roll[0], ' ', roll[4], '\0'};
        start("{}");
        playout_roll(faces);
        json_t *legal = parse_json(playout_legal());
        cr_assert(json_equal(legal, expected), "roll %s", roll);
        json_t *claim = json_array();
        check_claims_from(claim, GOATS_LOWEST_SUM, expected, roll);
        json_decref(claim);
        json_decref(legal);
    }
    json_decref(rolls);
    free(path);
}

static void assert_means(const char *action, const char *meaning)
{
    json_t *json = parse_json(action);
    game_move move;
    struct error err;
    cr_assert(goats_game.rules->read_action(playout.state, json, &move, &err), "%s", err.text);
    assert_json(playout_action(move), meaning);
    json_decref(json);
}

Test(goats, rule_4_order_is_free_and_useless_sums_are_dropped)
{
    start("{}");
    playout_roll("2 3 4 6");
    assert_means("[10,5]", "[5,10]");
    assert_means("[4,10]", "[10]");
    assert_means("[24,11,1,5]", "[5]");
    assert_means("[0,0,0,0,0,0,6,0]", "[6]");
    assert_means("[24,24,24,24]", "[]");
}

Test(goats, rule_4_other_values_and_a_fifth_sum_are_illegal)
{
    start("{}");
    playout_roll("5 5 5 5");
    assert_refused("[25]", "from 0 to 24");
    assert_refused("[-1]", "from 0 to 24");
    assert_refused("[4294967301]", "from 0 to 24");
    assert_refused("[5.0]", "integer");
    assert_refused("['5']", "integer");
    assert_refused("5", "list of sums");
    assert_refused("[1,1,1,1,5]", "at most four");
    assert_refused("[5,5,5,5,5]", "at most four");
}

Test(goats, rule_5_the_top_gives_a_token_for_each_step_and_holds_one_goat)
{
    start("{}");
    playout_turn("5 5 5 5", "[5,5,5]");
    playout_turn("5 5 5 5", "[5,5,5]");
    assert_json(playout_field("goats"), "[[3,0,0,0,0,0],[3,0,0,0,0,0]]");
    playout_turn("5 5 5 5", "[5,5,5]");
    assert_json(playout_field("goats"), "[[4,0,0,0,0,0],[3,0,0,0,0,0]]");
    playout_turn("5 5 5 5", "[5]");
    assert_json(playout_field("goats"), "[[0,0,0,0,0,0],[4,0,0,0,0,0]]");
    pass();
    playout_turn("5 5 5 5", "[5]");
    assert_json(playout_field("tokens"), "[[3,0,0,0,0,0],[2,0,0,0,0,0]]");
    assert_json(playout_field("left"), "[7,11,10,9,8,7,4]");
}

Test(goats, rule_6_goats_still_climb_and_kick_at_an_empty_pile)
{
    start("{}")->piles[TEN] = 1;
    playout_turn("5 5 5 5", "[10,10]");
    playout_turn("5 5 5 5", "[10,10]");
    assert_json(playout_field("goats"), "[[0,0,0,0,0,0],[0,0,0,0,0,2]]");
    assert_json(playout_field("scores"), "[10,0]");
    assert_json(playout_field("left"), "[12,11,10,9,8,0,4]");
}

Test(goats, rule_7_only_a_first_set_takes_the_best_bonus_left)
{
    struct goats_state *state = start("{'players':5}");
    for (unsigned seat = 0; seat < 5; seat++) {
        nearly_complete(state, seat, 2);
        playout_turn("5 5 5 5", seat == 0 ? "[10,10]" : "[10]");
    }
    assert_json(playout_field("bonuses"), "[[15],[12],[9],[6],[]]");
    cr_assert_str_eq(playout_ending(), "bonuses");
}

Test(goats, rule_8_the_round_is_finished_once_three_piles_are_empty)
{
    struct goats_state *state = start("{'players':3}");
    state->piles[FIVE] = state->piles[SIX] = 0;
    state->piles[TEN] = 1;
    for (unsigned seat = 0; seat < 3; seat++)
        pass();
    playout_turn("5 5 5 5", "[10,10]");
    pass();
    cr_assert_str_empty(playout_ending());
    pass();
    cr_assert_str_eq(playout_ending(), "mountains");
    assert_json(playout_field("round"), "2");
}

static const char *ending_of_last_round(uint8_t bonuses_left, size_t empty_piles)
{
    struct goats_state *state = start("{'max_rounds':1}");
    state->bonuses_left = bonuses_left;
    memset(state->piles, 0, empty_piles);
    pass();
    pass();
    return playout_ending();
}

Test(goats, rule_8_the_first_reason_that_applies_is_given)
{
    cr_assert_str_eq(ending_of_last_round(0, 3), "bonuses");
    cr_assert_str_eq(ending_of_last_round(1, 3), "mountains");
    cr_assert_str_eq(ending_of_last_round(1, 2), "round-limit");
}

Test(goats, rule_9_the_highest_total_wins_and_ties_are_shared)
{
    struct goats_state *state = start("{'players':3}");
    nearly_complete(state, 0, 1);
    playout_turn("5 5 5 5", "[10]");
    state->players[1].tokens[FIVE] = 12;
    state->players[2].tokens[NINE] = 6;
    assert_json(playout_field("scores"), "[60,60,54]");
    cr_assert_eq(compare_seats(0, 1), 0);
    cr_assert_gt(compare_seats(1, 2), 0);
}

Test(goats, rule_10_published_piles_are_smaller_with_fewer_players)
{
    start("{'rules':'published','players':2}");
    assert_json(playout_field("left"), "[10,9,8,7,6,5,4]");
    start("{'rules':'published','players':3}");
    assert_json(playout_field("left"), "[11,10,9,8,7,6,4]");
    start("{'rules':'published','players':5}");
    assert_json(playout_field("left"), "[12,11,10,9,8,7,4]");
}

Test(goats, rule_10_published_gives_a_bonus_for_every_set)
{
    nearly_complete(start("{'rules':'published'}"), 0, 3);
    playout_turn("5 5 5 5", "[10]");
    pass();
    playout_turn("5 5 5 5", "[10,10]");
    assert_json(playout_field("bonuses"), "[[15,12,9],[]]");
}

Test(goats, rule_10_published_ties_go_to_more_tops_then_the_highest)
{
    struct goats_state *state = start("{'rules':'published','players':5}");
    state->players[0].steps[FIVE] = state->players[0].steps[SIX] = 4;
    state->players[1].steps[TEN] = 2;
    state->players[2].steps[EIGHT] = 3;
    state->players[3].steps[SEVEN] = 2;
    cr_assert_gt(compare_seats(0, 1), 0);
    cr_assert_gt(compare_seats(1, 2), 0);
    cr_assert_gt(compare_seats(2, 3), 0);
    cr_assert_eq(compare_seats(3, 4), 0);
}

Test(goats, a_seat_that_forfeits_loses_its_places_and_keeps_its_tokens)
{
    start("{'players':3}");
    playout_turn("5 5 5 5", "[10,10]");
    pass();
    pass();
    game_forfeit(&goats_game, playout.state);
    assert_json(playout_field("goats"), "[[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0]]");
    assert_json(playout_field("scores"), "[10,0,0]");
}
