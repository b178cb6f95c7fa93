#include "common/games/chutes/chutes.h"
#include "tests/support/playout.h"

static const struct chutes_cell *draw_board(const char *settings)
{
    struct prng prng = prng_seeded(1);
    playout_start(&chutes_game, settings);
    game_draw_setup(&chutes_game, playout.state, &prng.chance);
    return chutes_cells(playout.state);
}

static void assert_share(unsigned count, unsigned total, double percent)
{
    cr_assert_float_eq(100.0 * count / total, percent, 0.5);
}

Test(chutes_board, rule_2_the_first_cell_and_the_last_row_are_blank)
{
    const struct chutes_cell *cells = draw_board("{'board':[4,3,2],'JStack':[100]}");
    for (unsigned cell = 0; cell < 24; cell++)
        cr_assert_eq(cells[cell].tile, cell == 0 || cell >= 20 ? CHUTES_BLANK : CHUTES_JSTACK);
}

Test(chutes_board, rule_2_tiles_come_by_their_percents)
{
    static const double percents[CHUTES_TILE_KINDS] = {50, 15, 5, 10, 5, 5, 10};
    const struct chutes_cell *cells = draw_board("{'board':[10,100,250]}");
    unsigned counts[CHUTES_TILE_KINDS] = {0};
    for (unsigned cell = 0; cell < CHUTES_MAX_CELLS; cell++)
        counts[cells[cell].tile]++;
    for (unsigned tile = 0; tile < CHUTES_TILE_KINDS; tile++)
        assert_share(counts[tile], CHUTES_MAX_CELLS, percents[tile]);
}

static unsigned count_factor(const struct chutes_cell *cells, int factor)
{
    unsigned count = 0;
    for (unsigned cell = 0; cell < CHUTES_MAX_CELLS; cell++)
        count += cells[cell].tile != CHUTES_BLANK && cells[cell].factor == factor;
    return count;
}

Test(chutes_board, rule_3_factors_are_uniform_and_never_0)
{
    const struct chutes_cell *cells = draw_board("{'board':[10,100,250],'Hold':[100,-1,3]}");
    for (int factor = -2; factor <= 4; factor++) {
        bool possible = factor >= -1 && factor <= 3 && factor != 0;
        if (possible)
            assert_share(count_factor(cells, factor), CHUTES_MAX_CELLS, 25);
        else
            cr_assert_eq(count_factor(cells, factor), 0);
    }
    cells = draw_board("{'board':[10,100,250],'JStack':[100]}");
    assert_share(count_factor(cells, 1), CHUTES_MAX_CELLS, 50);
    assert_share(count_factor(cells, -1), CHUTES_MAX_CELLS, 50);
}

Test(chutes_board, rule_3_a_range_that_ends_at_0_leaves_it_out)
{
    cr_assert_eq(draw_board("{'Hold':[100,-1,0]}")[1].factor, -1);
    cr_assert_eq(draw_board("{'Hold':[100,0,1]}")[1].factor, 1);
}

Test(chutes_board, rule_3_a_factor_is_lowered_to_the_distance_left)
{
    const struct chutes_cell *cells = draw_board("{'board':[1,10,1],'HoldQ':[100,5,5]}");
    for (int cell = 1; cell < 9; cell++)
        cr_assert_eq(cells[cell].factor, cell <= 4 ? 5 : 9 - cell);
    cr_assert_eq(draw_board("{'board':[1,10,1],'HoldQ':[100,-50,-50]}")[8].factor, -50);
}

/* Pairs of the bound that must be asked for, and the number that is drawn. */
static const uint32_t pinned_draws[][2] = {
    {100000000, 14999999}, {100000000, 15000000},
    {100000000, 20000000}, {3, 0},
    {100000000, 30000000}, {4, 1},
    {100000000, 35000000}, {4, 2},
    {100000000, 40000000}, {2, 0},
    {100000000, 49999999}, {2, 1},
    {100000000, 50000000},
};
static size_t draws_made;

static uint32_t draw_pinned(struct chance *chance, enum chance_stream stream, unsigned seat,
                            uint32_t bound)
{
    (void)chance;
    (void)seat;
    cr_assert_eq(stream, CHANCE_SETUP);
    cr_assert_lt(draws_made, COUNT_OF(pinned_draws));
    cr_assert_eq(bound, pinned_draws[draws_made][0]);
    return pinned_draws[draws_made++][1];
}

Test(chutes_board, the_draws_that_records_depend_on_do_not_change)
{
    struct chance chance = {.draw = draw_pinned};
    playout_start(&chutes_game, "{'board':[3,2,2]}");
    game_draw_setup(&chutes_game, playout.state, &chance);
    cr_assert_eq(draws_made, COUNT_OF(pinned_draws));

    struct buffer setup = {0};
    game_write_setup(&chutes_game, playout.state, &setup);
    assert_json(buffer_text(&setup),
                "{'tiles':[{'cell':1,'tile':'treasurePotA'},{'cell':2,'tile':'treasurePotB'},"
                "{'cell':3,'tile':'Hold','factor':-3},{'cell':4,'tile':'HoldQ','factor':3},"
                "{'cell':5,'tile':'PriorityHold','factor':1},"
                "{'cell':6,'tile':'JStack','factor':-1},{'cell':7,'tile':'JStack','factor':1}]}");
    buffer_free(&setup);
}

Test(chutes_board, an_impossible_setup_is_refused)
{
    static const char *const setups[] = {
        "{}",
        "{'tiles':[7]}",
        "{'tiles':[{'cell':0,'tile':'treasurePotA'}]}",
        "{'tiles':[{'cell':490,'tile':'treasurePotA'}]}",
        "{'tiles':[{'cell':4294967297,'tile':'treasurePotA'}]}",
        "{'tiles':[{'cell':1,'tile':'treasurePotA'},{'cell':1,'tile':'treasurePotB'}]}",
        "{'tiles':[{'cell':1,'tile':'Ladder'}]}",
        "{'tiles':[{'cell':1,'tile':'Hold'}]}",
        "{'tiles':[{'cell':1,'tile':'Hold','factor':4294967297}]}",
        "{'tiles':[{'cell':1,'tile':'JStack','factor':2}]}",
    };
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        playout_start(&chutes_game, "{}");
        json_t *setup = parse_json(setups[i]);
        struct error err;
        cr_assert_not(chutes_game.read_setup(playout.state, setup, &err), "%s", setups[i]);
        json_decref(setup);
    }
}
