#include "common/games/cachex/cachex.h"
#include "tests/support/playout.h"

static const char *place(unsigned r, unsigned q)
{
    char action[32];
    snprintf(action, sizeof action, "['PLACE',%u,%u]", r, q);
    return playout_play(action);
}

/* Each move is two digits, r and q. */
static void place_all(const char *moves)
{
    for (size_t i = 0; i < strlen(moves); i += 3)
        place((unsigned)(moves[i] - '0'), (unsigned)(moves[i + 1] - '0'));
}

static struct cachex_state *start(const char *settings)
{
    playout_start(&cachex_game, settings);
    return playout.state;
}

static void assert_result(const char *ending, int64_t red, int64_t blue)
{
    cr_assert_str_eq(playout_ending(), ending);
    cr_assert_eq(playout_score(CACHEX_RED), red);
    cr_assert_eq(playout_score(CACHEX_BLUE), blue);
}

Test(cachex, rule_1_a_hex_has_six_neighbours_in_order)
{
    static const int steps[][2] = {{1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        cr_assert_eq(cachex_hex(5, 5) + cachex_steps[i],
                     cachex_hex(5 + steps[i][0], 5 + steps[i][1]));

    start("{'size':3}");
    place_all("00 01 11 10 22");
    cr_assert_str_empty(playout_ending(), "(+1, +1) is no neighbour");
}

Test(cachex, rule_1_rows_do_not_wrap_on_the_largest_board)
{
    struct cachex_board board;
    cachex_board_clear(&board, CACHEX_MAX_SIZE);
    cachex_board_place(&board, cachex_hex(3, 14), CACHEX_BLUE);
    cachex_board_place(&board, cachex_hex(4, 0), CACHEX_BLUE);
    bool chain[CACHEX_GRID] = {false};
    cr_assert_not(cachex_board_trace_chain(&board, cachex_hex(4, 0), chain));
    cr_assert_not(chain[cachex_hex(3, 14)]);
}

Test(cachex, rule_2_red_moves_first_and_joins_the_first_row_to_the_last)
{
    start("{'size':3}");
    place_all("02 00 11 10 20");
    assert_json(playout_state(), "{'board':['b.r','br.','r..']}");
    assert_result("connection", 1000, 0);
}

Test(cachex, rule_2_blue_joins_the_first_column_to_the_last)
{
    start("{'size':3}");
    place_all("00 20 01 21 02");
    cr_assert_str_empty(playout_ending(), "Red has joined Blue's sides, not its own");
    place(2, 2);
    assert_result("connection", 0, 1000);
}

Test(cachex, rule_3_a_stone_goes_on_an_empty_hex_of_the_board)
{
    start("{'size':3}");
    place(0, 2);
    assert_refused("['PLACE',0,2]", "(0, 2) holds a red stone");
    assert_refused("['PLACE',3,0]", "off the board");
    assert_refused("['PLACE',0,-1]", "off the board");
    assert_refused("['PLACE',4294967296,0]", "off the board");
    assert_refused("['PLACE',1.0,0]", "integers");
    assert_refused("['PLACE',1]", "two coordinates");
    assert_refused("'PLACE'", "an action must be");
}

Test(cachex, rule_3_the_first_stone_avoids_the_centre_of_an_odd_board)
{
    start("{'size':5}");
    assert_refused("['PLACE',2,2]", "centre");
    place_all("00 22");
    start("{'size':4}");
    place(2, 2);
}

Test(cachex, rule_4_blue_may_steal_on_its_first_move_only)
{
    start("{'size':3}");
    assert_refused("['STEAL']", "Blue's first move");
    place(0, 2);
    assert_contains(playout_legal(), "[\"PLACE\",2,2],[\"STEAL\"]]");
    assert_json(playout_play("['STEAL']"), "{'captured':[]}");
    assert_json(playout_state(), "{'board':['...','...','b..']}");
    cr_assert_eq(game_progress(playout.state)->seat, CACHEX_RED);
    assert_refused("['STEAL']", "Blue's first move");
    place(0, 2);
    assert_refused("['STEAL']", "Blue's first move");
}

Test(cachex, rule_4_a_stone_on_the_diagonal_is_stolen_where_it_stands)
{
    start("{'size':3}");
    place(2, 2);
    playout_play("['STEAL']");
    assert_json(playout_state(), "{'board':['...','...','..b']}");
}

Test(cachex, rule_5_only_steps_one_or_two_places_apart_capture)
{
    unsigned hex = cachex_hex(3, 3);
    for (unsigned a = 0; a < CACHEX_NEIGHBOURS; a++) {
        for (unsigned apart = 1; apart <= 3; apart++) {
            int b_step = cachex_steps[(a + apart) % CACHEX_NEIGHBOURS];
            struct cachex_board board;
            cachex_board_clear(&board, 7);
            board.hexes[hex + cachex_steps[a]] = CACHEX_BLUE;
            board.hexes[hex + b_step] = CACHEX_BLUE;
            if (apart < 3)
                board.hexes[hex + cachex_steps[a] + b_step] = CACHEX_RED;
            cr_assert_eq(cachex_board_place(&board, hex, CACHEX_RED).count, apart < 3 ? 2 : 0);
        }
    }
}

Test(cachex, rule_5_captures_that_share_a_stone_are_made_together)
{
    start("{'size':3}");
    place_all("20 10 11 12 22");
    assert_json(place(2, 1), "{'captured':[[1,1],[2,0],[2,2]]}");
    assert_json(playout_state(), "{'board':['...','b.b','.b.']}");
}

Test(cachex, rule_5_only_the_stone_just_placed_captures)
{
    start("{'size':4}");
    place_all("00 01 11");
    assert_json(place(1, 0), "{'captured':[[0,0],[1,1]]}");
    place(0, 0);
    assert_json(place(3, 3), "{'captured':[]}");
}

/*
 * Whether the stone on (1, 0) ends the game, if the board that it makes has been seen so often
 * before. The history is filled directly: the course's games, in test_cachex_data.c, play it out.
 */
static const char *ending_after(const char *moves, unsigned seen_before, unsigned turn)
{
    struct cachex_state *state = start("{'size':3}");
    place_all(moves);
    struct progress progress = state->progress;
    struct cachex_board board = state->board;
    for (unsigned i = 0; i < seen_before; i++) {
        place(1, 0);
        state->progress = progress;
        state->board = board;
    }
    state->progress.turns_played = turn - 1;
    place(1, 0);
    return playout_ending();
}

Test(cachex, rule_6_a_win_comes_before_repetition_and_that_before_the_turn_limit)
{
    cr_assert_str_empty(ending_after("00 02", 5, 342));
    cr_assert_str_eq(ending_after("00 02", 5, 343), "turn-limit");
    cr_assert_str_eq(ending_after("00 02", 6, 343), "repetition");
    cr_assert_str_eq(ending_after("00 02 20 22", 6, 343), "connection");
}

Test(cachex, rule_6_boards_are_counted_by_their_stones)
{
    struct cachex_state *state = start("{'size':15}");
    place(0, 0);
    struct cachex_board board = state->board;
    cr_assert_eq(cachex_occurrences(state, &board), 1);
    for (unsigned hex = cachex_hex(0, 1); hex <= cachex_hex(14, 14); hex++) {
        if (board.hexes[hex] != CACHEX_EMPTY)
            continue;
        board.hexes[hex] = CACHEX_BLUE;
        cr_assert_eq(cachex_occurrences(state, &board), 0);
        board.hexes[hex] = CACHEX_EMPTY;
    }
}

Test(cachex, rule_7_a_draw_scores_half_each)
{
    ending_after("00 02", 6, 100);
    assert_result("repetition", 500, 500);
    ending_after("00 02", 0, 343);
    assert_result("turn-limit", 500, 500);
}

Test(cachex, rule_7_scores_follow_forfeits)
{
    start("{'size':3}");
    place(0, 0);
    game_forfeit(&cachex_game, playout.state);
    assert_result("forfeit", 1000, 0);
    assert_json(playout_state(), "{'board':['r..','...','...']}");

    start("{'size':3}");
    place_all("02 00 11 10 20");
    game_withdraw(&cachex_game, playout.state, 1U << CACHEX_RED);
    assert_result("connection", 0, 1000);
    game_withdraw(&cachex_game, playout.state, 1U << CACHEX_BLUE);
    assert_result("connection", 0, 0);
}

Test(cachex, the_default_budget_is_the_size_squared)
{
    start("{}");
    cr_assert_eq(cachex_game.default_cpu_seconds(&playout.settings), 64);
}
