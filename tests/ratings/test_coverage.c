/* Simulated tournaments between known strengths. --verbose shows the figures. */
#include "common/games/game.h"
#include "referee/ratings/ratings.h"
#include "tests/ratings/uniform.h"

#include <criterion/criterion.h>

enum {
    MOST_ENTRIES = 64,
};

/* What the rotations of a group share. Each game by itself follows the model in all three. */
enum luck {
    LUCK_APART,
    LUCK_OF_SEAT,  /* the same dice fall to each entry in turn, and cancel */
    LUCK_OF_ENTRY, /* the board suits some entries, so that games repeat each other */
};

struct design {
    unsigned entries;
    unsigned seats;
    unsigned groups_each; /* a group is one game in each rotation */
    double spread_elo;    /* the standard deviation of the strengths */
    enum luck luck;
    double shared; /* the chance that a game takes the group's luck, and not its own */
    double ties;   /* the chance that a game ends level; only for entries of equal strength */
    unsigned intervals;
};

struct coverage {
    double grouped;
    double ungrouped; /* if every game is taken for a sample of its own */
};

/* Ranking strengths plus Gumbel noise gives exactly Plackett-Luce's odds. */
static double gumbel(struct prng *prng)
{
    return -log(-log(uniform(prng)));
}

static void play_group(const struct design *design, const double *strengths, const unsigned *table,
                       struct prng *prng, struct rated_games *games)
{
    int64_t dice_group = (int64_t)games->count;
    double luck[GAME_MAX_PLAYERS];
    for (unsigned i = 0; i < design->seats; i++)
        luck[i] = gumbel(prng);
    for (unsigned rotation = 0; rotation < design->seats; rotation++) {
        bool is_shared = design->luck != LUCK_APART && uniform(prng) < design->shared;
        bool is_level = uniform(prng) < design->ties;
        unsigned shift = design->luck == LUCK_OF_SEAT ? rotation : 0;
        double form[GAME_MAX_PLAYERS];
        for (unsigned i = 0; i < design->seats; i++)
            form[i] = strengths[table[i]] +
                      (is_shared ? luck[(i + shift) % design->seats] : gumbel(prng));
        struct rated_seat seats[GAME_MAX_PLAYERS];
        for (unsigned i = 0; i < design->seats; i++) {
            seats[i] = (struct rated_seat){.entry = table[i], .rank = 1};
            for (unsigned j = 0; j < design->seats && !is_level; j++)
                seats[i].rank += form[j] > form[i];
        }
        rated_games_add(games, dice_group, seats, design->seats);
    }
}

static struct rated_games play_tournament(const struct design *design, const double *strengths,
                                          struct prng *prng)
{
    struct rated_games games = {0};
    unsigned order[MOST_ENTRIES] = {0};
    for (unsigned round = 0; round < design->groups_each; round++) {
        for (unsigned i = 0; i < design->entries; i++) {
            unsigned other = prng_below(prng, i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        for (unsigned first = 0; first < design->entries; first += design->seats)
            play_group(design, strengths, order + first, prng, &games);
    }
    rated_games_sort(&games);
    return games;
}

/* Normal, and then moved to a mean of 0. */
static void draw_strengths(const struct design *design, struct prng *prng, double *strengths)
{
    double mean = 0;
    for (unsigned i = 0; i < design->entries; i++) {
        double radius = sqrt(-2 * log(uniform(prng)));
        strengths[i] =
            design->spread_elo / RATINGS_ELO_PER_UNIT * radius * cos(2 * M_PI * uniform(prng));
        mean += strengths[i] / design->entries;
    }
    for (unsigned i = 0; i < design->entries; i++)
        strengths[i] -= mean;
}

static double share_covered(const struct rated_games *games, const double *strengths, size_t count)
{
    struct ratings ratings = ratings_fit(games, count, RATINGS_PRIOR_DRAWS);
    double covered = 0;
    for (size_t i = 0; i < count; i++)
        covered += fabs(ratings.strengths[i] - strengths[i]) <= RATINGS_Z_95 * ratings.errors[i];
    ratings_free(&ratings);
    return covered / (double)count;
}

static struct coverage simulate(struct design design)
{
    struct prng prng = prng_seeded(1);
    struct coverage coverage = {0};
    unsigned tournaments = design.intervals / design.entries;
    for (unsigned run = 0; run < tournaments; run++) {
        double strengths[MOST_ENTRIES] = {0};
        draw_strengths(&design, &prng, strengths);
        struct rated_games games = play_tournament(&design, strengths, &prng);
        coverage.grouped += share_covered(&games, strengths, design.entries) / tournaments;
        for (size_t i = 0; i < games.count; i++)
            games.items[i].dice_group = (int64_t)i;
        coverage.ungrouped += share_covered(&games, strengths, design.entries) / tournaments;
        rated_games_free(&games);
    }
    cr_log_info("%u entries, %u seats, %u groups each, spread %.0f, luck %d at %.2f, ties %.2f: "
                "%.1f%% covered, %.1f%% ungrouped",
                design.entries, design.seats, design.groups_each, design.spread_elo, design.luck,
                design.shared, design.ties, 100 * coverage.grouped, 100 * coverage.ungrouped);
    return coverage;
}

static struct coverage assert_about_95(struct design design)
{
    struct coverage coverage = simulate(design);
    cr_assert_float_eq(coverage.grouped, 0.955, 0.02, "%.3f are covered", coverage.grouped);
    return coverage;
}

static void assert_errs_wide(struct design design)
{
    double covered = simulate(design).grouped;
    cr_assert_geq(covered, 0.935, "%.3f are covered", covered);
}

Test(coverage, is_about_95_percent_for_two_seats)
{
    assert_about_95((struct design){8, 2, 100, 150, LUCK_APART, 0, 0, 2000});
    assert_about_95((struct design){2, 2, 100, 100, LUCK_APART, 0, 0, 2000});
}

Test(coverage, is_about_95_percent_for_tables_of_four)
{
    assert_about_95((struct design){12, 4, 60, 150, LUCK_APART, 0, 0, 2000});
}

Test(coverage, narrows_where_luck_cancels)
{
    cr_assert_gt(
        assert_about_95((struct design){8, 2, 100, 100, LUCK_OF_SEAT, 0.9, 0, 2000}).ungrouped,
        0.98);
    cr_assert_gt(
        assert_about_95((struct design){12, 4, 100, 100, LUCK_OF_SEAT, 0.9, 0, 2000}).ungrouped,
        0.98);
}

Test(coverage, widens_where_games_repeat_each_other)
{
    cr_assert_lt(
        assert_about_95((struct design){8, 2, 100, 150, LUCK_OF_ENTRY, 0.9, 0, 2000}).ungrouped,
        0.9);
    cr_assert_lt(
        assert_about_95((struct design){12, 4, 60, 150, LUCK_OF_ENTRY, 0.9, 0, 2000}).ungrouped,
        0.8);
}

Test(coverage, holds_with_many_ties)
{
    assert_about_95((struct design){8, 2, 100, 0, LUCK_APART, 0, 0.4, 2000});
}

Test(coverage, holds_in_a_class_of_very_different_strengths)
{
    assert_errs_wide((struct design){64, 2, 63, 400, LUCK_OF_SEAT, 0.5, 0, 2000});
    assert_errs_wide((struct design){60, 4, 10, 400, LUCK_OF_SEAT, 0.5, 0, 2000});
}

Test(coverage, holds_at_tables_of_32)
{
    assert_errs_wide((struct design){32, 32, 5, 150, LUCK_OF_ENTRY, 0.7, 0, 1000});
}

Test(coverage, errs_wide_with_few_games_even_if_they_are_copies)
{
    static const unsigned groups_each[] = {1, 3, 10};
    for (size_t i = 0; i < COUNT_OF(groups_each); i++) {
        assert_errs_wide((struct design){2, 2, groups_each[i], 200, LUCK_OF_ENTRY, 1, 0, 2000});
        assert_errs_wide((struct design){8, 2, groups_each[i], 200, LUCK_OF_ENTRY, 1, 0, 2000});
        assert_errs_wide((struct design){8, 4, groups_each[i], 200, LUCK_OF_ENTRY, 1, 0, 2000});
        assert_errs_wide((struct design){8, 4, groups_each[i], 200, LUCK_OF_SEAT, 1, 0, 2000});
    }
}
