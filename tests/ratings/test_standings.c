#include "common/base/prng.h"
#include "referee/ratings/standings.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>

static struct standings_builder *builder;
static struct standings standings;
static int64_t last_group;

static void tear_down(void)
{
    standings_free(&standings);
}

TestSuite(standings, .fini = tear_down);

/* One entry for each letter, which is its id too. */
static void enter(const char *letters)
{
    builder = standings_begin();
    for (; *letters; letters++)
        standings_add_entry(builder, (uint32_t)*letters, (char[]){*letters, '\0'}, true);
}

/* "a b=c D": a won, b and c tied, and d forfeited. */
static void play_in_group(const char *places)
{
    struct outcome outcome = {.dice_group = last_group};
    unsigned rank = 1;
    for (const char *next = places; *next; next++) {
        if (*next == ' ')
            rank = outcome.players + 1;
        else if (*next != '=')
            outcome.seats[outcome.players++] =
                (struct placing){(uint32_t)tolower(*next), rank,
                                 .verdict = isupper(*next) ? VERDICT_CRASH : VERDICT_OK};
    }
    cr_assert(standings_add_outcome(builder, &outcome));
}

/* Each in a dice group of its own. */
static void play(unsigned games, const char *places)
{
    for (unsigned i = 0; i < games; i++) {
        last_group++;
        play_in_group(places);
    }
}

static void finish(void)
{
    standings_free(&standings);
    standings = standings_finish(builder);
    double sum = 0;
    for (size_t i = 0; i < standings.count; i++) {
        const struct standing *row = &standings.rows[i];
        cr_assert(isfinite(row->elo_low) && isfinite(row->elo_high));
        cr_assert(row->elo_low < row->elo && row->elo < row->elo_high, "%s", row->name);
        sum += row->elo;
    }
    cr_assert_leq(fabs(sum), 0.005 * (double)standings.count);
}

static double margin(size_t row)
{
    return standings.rows[row].elo_high - standings.rows[row].elo;
}

static void assert_only_note(const char *start)
{
    cr_assert_eq(standings.notes.count, 1);
    cr_assert(strncmp(standings.notes.items[0], start, strlen(start)) == 0, "%s",
              standings.notes.items[0]);
}

Test(standings, wins_are_split_and_points_are_the_share_of_opponents_beaten)
{
    enter("abcd");
    play(1, "a=b c D");
    play(1, "a b C=D");
    play(1, "A=B=C=D");
    finish();
    const struct standing *rows = standings.rows;
    cr_assert_str_eq(rows[0].name, "a");
    cr_assert(rows[0].games == 3 && rows[0].wins == 1.5 && rows[0].forfeits == 1);
    cr_assert_float_eq(rows[0].points, 2.5 / 3 + 1 + 0.5, 1e-12);
    cr_assert(rows[3].wins == 0 && rows[3].forfeits == 3);
    struct meetings met = standings_meetings(&standings, 0, 1);
    cr_assert(met.ahead == 1 && met.level == 2 && met.behind == 0);
    cr_assert_float_eq(standings_share(&standings, 0, 20), 15, 1e-12);
}

Test(standings, a_lead_in_elo_is_that_of_the_paired_test)
{
    static const struct {
        unsigned count;
        const char *games[2];
    } pairs[] = {
        {34, {"b a", "b a"}}, {54, {"b a", "a=b"}}, {63, {"a b", "b a"}},
        {64, {"a b", "a=b"}}, {75, {"a b", "a b"}},
    };
    enter("ab");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (unsigned pair = 0; pair < pairs[i].count; pair++) {
            play(1, pairs[i].games[0]);
            play_in_group(pairs[i].games[1]);
        }
    }
    finish();
    cr_assert_float_eq(2 * standings.rows[0].elo, 55.58, 0.1);
    cr_assert_float_eq(2 * margin(0), 27.65, 0.3);
    cr_assert_eq(standings.notes.count, 0);
}

Test(standings, many_games_reach_the_same_summit_as_few)
{
    enter("abc");
    play(9000, "a b");
    play(3000, "b a");
    play(1, "b=c");
    finish();
    cr_assert_str_eq(standings.rows[2].name, "b");
    cr_assert_float_eq(standings.rows[0].elo - standings.rows[2].elo, 400 * log10(3), 0.05);
}

static double margin_with_copies(unsigned groups, unsigned copies)
{
    enter("ab");
    for (unsigned group = 0; group < groups; group++) {
        last_group++;
        for (unsigned copy = 0; copy < copies; copy++)
            play_in_group(group % 3 ? "a b" : "b a");
    }
    finish();
    return margin(0);
}

Test(standings, copies_of_a_game_on_the_same_dice_add_no_certainty)
{
    cr_assert_geq(margin_with_copies(3, 10), margin_with_copies(3, 1));
    cr_assert_float_eq(margin_with_copies(60, 10) / margin_with_copies(60, 1), 1, 0.02);
}

Test(standings, results_that_never_vary_still_leave_doubt)
{
    /* 100 draws do not rule out 3 wins in 100, which would be a lead of 10 Elo. */
    enter("ab");
    play(100, "a=b");
    finish();
    cr_assert_gt(2 * margin(0), 10);
    cr_assert(standings.rows[0].place == 1 && standings.rows[1].place == 1);

    enter("ab");
    for (unsigned pair = 0; pair < 100; pair++) {
        play(1, "a b");
        play_in_group("b a");
    }
    finish();
    cr_assert_gt(2 * margin(0), 9);
}

Test(standings, a_perfect_score_is_finite_noted_and_convincing_only_in_time)
{
    enter("ab");
    play(3, "a b");
    finish();
    cr_assert_lt(standings.rows[0].elo_low, 0);
    cr_assert_eq(standings.notes.count, 2);

    enter("ab");
    play(20, "a b");
    finish();
    cr_assert_gt(standings.rows[0].elo_low, 0);
    cr_assert_gt(margin(0), 100);
}

Test(standings, broken_entries_that_tie_with_each_other_are_noted)
{
    enter("abcde");
    play(3, "a b c D=E");
    play(3, "c b a D=E");
    finish();
    assert_only_note("d and e scored nothing against the rest");
}

Test(standings, groups_that_never_met_are_noted_and_uncertain)
{
    enter("abcd");
    play(500, "a=b");
    play(500, "c=d");
    finish();
    assert_only_note("No game connects these 2 groups");
    cr_assert_gt(margin(0), 300);
}

Test(standings, an_entry_with_no_games_comes_last_and_changes_nothing)
{
    struct standing without = {0};
    for (unsigned idle = 0; idle <= 1; idle++) {
        enter(idle ? "abc" : "bc");
        play(5, "b c");
        play(2, "c b");
        finish();
        without = idle ? without : standings.rows[0];
    }
    cr_assert(standings.rows[0].elo == without.elo && standings.rows[0].elo_low == without.elo_low);
    cr_assert_str_eq(standings.rows[2].name, "a");
    assert_only_note("a has played no games");
}

Test(standings, nothing_at_all_and_games_alone_are_finite)
{
    enter("");
    finish();
    cr_assert_eq(standings.count, 0);
    enter("a");
    finish();
    enter("a");
    play(2, "a");
    finish();
    cr_assert_eq(standings.rows[0].wins, 2);
    enter("a");
    play(2, "a a");
    finish();
}

Test(standings, versions_of_an_entry_share_a_row_and_retired_ones_need_games)
{
    enter("a");
    standings_add_entry(builder, 'b', "a", false);
    standings_add_entry(builder, 'c', "c", false);
    standings_add_entry(builder, 'd', "d", false);
    play(1, "a c");
    play(1, "b c");
    finish();
    cr_assert_eq(standings.count, 2);
    cr_assert_eq(standings.rows[0].wins, 2);
}

Test(standings, an_unknown_entry_or_an_impossible_rank_is_refused)
{
    enter("a");
    cr_assert_not(standings_add_outcome(
        builder, &(struct outcome){.players = 1, .seats = {{.entry = 0, .rank = 1}}}));
    cr_assert_not(standings_add_outcome(
        builder, &(struct outcome){.players = 1, .seats = {{.entry = 'a', .rank = 129}}}));
    finish();
    cr_assert_eq(standings.games, 0);
}

static void enter_numbered(unsigned count, uint32_t (*id_of)(unsigned entry))
{
    builder = standings_begin();
    for (unsigned entry = 0; entry < count; entry++) {
        char name[16];
        snprintf(name, sizeof name, "%03u", entry);
        standings_add_entry(builder, id_of(entry), name, true);
    }
}

static uint32_t rising_id(unsigned entry)
{
    return entry + 1;
}

static uint32_t falling_id(unsigned entry)
{
    return 4000000000U - 7 * entry;
}

Test(standings, a_class_in_strict_order_keeps_it)
{
    const unsigned entries = 128;
    enter_numbered(entries, rising_id);
    for (unsigned first = 0; first < 10 * entries; first++) {
        struct outcome outcome = {.dice_group = first, .players = GAME_MAX_PLAYERS};
        for (unsigned seat = 0; seat < outcome.players; seat++)
            outcome.seats[seat] = (struct placing){
                rising_id(first % (entries - GAME_MAX_PLAYERS + 1) + seat), .rank = seat + 1};
        cr_assert(standings_add_outcome(builder, &outcome));
    }
    finish();
    for (size_t row = 1; row < entries; row++)
        cr_assert_lt(strcmp(standings.rows[row - 1].name, standings.rows[row].name), 0);
}

static void play_shuffled(uint32_t (*id_of)(unsigned entry), unsigned stride)
{
    const unsigned entries = 11;
    const unsigned games = 301;
    enter_numbered(entries, id_of);
    for (unsigned i = 0; i < games; i++) {
        unsigned game = i * stride % games;
        struct prng prng = prng_seeded(game);
        struct outcome outcome = {.dice_group = game / 4, .players = 4};
        for (unsigned seat = 0; seat < outcome.players; seat++)
            outcome.seats[(seat + stride) % 4] = (struct placing){
                id_of((game / 4 + seat) % entries), .rank = 1 + prng_below(&prng, 3)};
        cr_assert(standings_add_outcome(builder, &outcome));
    }
    finish();
}

Test(standings, neither_order_nor_ids_change_a_bit)
{
    play_shuffled(rising_id, 1);
    struct standings first = standings;
    standings = (struct standings){0};
    play_shuffled(falling_id, 38);
    for (size_t i = 0; i < first.count; i++) {
        const struct standing *left = &first.rows[i];
        const struct standing *right = &standings.rows[i];
        cr_assert_str_eq(left->name, right->name);
        cr_assert(left->wins == right->wins && left->points == right->points);
        cr_assert(left->elo == right->elo && left->elo_low == right->elo_low);
    }
    standings_free(&first);
}
