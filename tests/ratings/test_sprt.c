/* The published cases are those of fastchess. */
#include "referee/ratings/ratings.h"
#include "referee/ratings/sprt.h"
#include "tests/ratings/uniform.h"

#include <criterion/criterion.h>

Test(sprt, gives_the_published_ratios)
{
    struct sprt first = {0.5, 2.5, {223, 9863, 21279, 10037, 246}};
    struct sprt second = {0, 2, {871, 26175, 55983, 26678, 821}};
    cr_assert_float_eq(sprt_log_likelihood_ratio(&first), -3.0741, 0.00006);
    cr_assert_float_eq(sprt_log_likelihood_ratio(&second), -4.9787, 0.00006);
    cr_assert_float_eq(sprt_bound(), log(19), 1e-12);
    cr_assert_eq(sprt_decide(&first), SPRT_ELO0);
}

Test(sprt, gives_the_published_paired_elo)
{
    struct paired_elo paired = sprt_paired_elo(&(struct sprt){.pairs = {34, 54, 63, 64, 75}});
    cr_assert_float_eq(paired.elo, 55.58, 0.006);
    cr_assert_float_eq(paired.margin, 27.65, 0.006);
}

Test(sprt, no_pairs_and_one_pair_decide_nothing)
{
    cr_assert_eq(sprt_log_likelihood_ratio(&(struct sprt){.elo1 = 50}), 0);
    for (unsigned score = 0; score < SPRT_PAIR_SCORES; score++) {
        struct sprt sprt = {.elo1 = 200};
        sprt.pairs[score] = 1;
        struct paired_elo paired = sprt_paired_elo(&sprt);
        cr_assert_eq(sprt_decide(&sprt), SPRT_UNDECIDED);
        cr_assert_gt(paired.margin, fabs(paired.elo));
    }
}

Test(sprt, pairs_that_all_end_alike_are_decided_in_time)
{
    cr_assert_eq(sprt_decide(&(struct sprt){0, 50, {[4] = 25}}), SPRT_ELO1);
    cr_assert_eq(sprt_decide(&(struct sprt){0, 50, {[2] = 25}}), SPRT_ELO0);
    cr_assert_eq(sprt_decide(&(struct sprt){0, 50, {[0] = 25}}), SPRT_ELO0);
}

Test(sprt, any_counts_give_finite_figures_and_some_margin)
{
    static const uint64_t counts[] = {1, 2, 7, 1000, 1000000000, UINT64_MAX};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        for (unsigned seen = 0; seen < 1 << SPRT_PAIR_SCORES; seen++) {
            struct sprt sprt = {.elo0 = i % 2 ? -1e6 : 0, .elo1 = i % 2 ? 1e6 : 5};
            for (unsigned score = 0; score < SPRT_PAIR_SCORES; score++)
                sprt.pairs[score] = (seen >> score & 1) * counts[i];
            struct paired_elo paired = sprt_paired_elo(&sprt);
            cr_assert(isfinite(sprt_log_likelihood_ratio(&sprt)));
            cr_assert(isfinite(paired.elo) && isfinite(paired.margin) && paired.margin > 0,
                      "counts %zu, scores %u", i, seen);
        }
    }
}

/* A fifth of the games are drawn, and in half of the pairs both games take the same luck. */
static unsigned play_pair(double elo, struct prng *prng)
{
    const double draws = 0.2;
    double wins = 1 / (1 + exp(-elo / RATINGS_ELO_PER_UNIT)) - draws / 2;
    double first = uniform(prng);
    double second = uniform(prng) < 0.5 ? 1 - first : uniform(prng);
    return (first < wins) + (first < wins + draws) + (second < wins) + (second < wins + draws);
}

static void check_error_rate(double true_elo, enum sprt_decision right)
{
    const unsigned tests = 1000;
    struct prng prng = prng_seeded(1);
    double errors = 0;
    double pairs = 0;
    for (unsigned test = 0; test < tests; test++) {
        struct sprt sprt = {.elo0 = 0, .elo1 = 50};
        enum sprt_decision decision = SPRT_UNDECIDED;
        while (decision == SPRT_UNDECIDED) {
            sprt.pairs[play_pair(true_elo, &prng)]++;
            pairs++;
            decision = sprt_decide(&sprt);
        }
        errors += decision != right;
    }
    cr_log_info("at %.0f Elo: %.1f%% wrong, after %.0f pairs", true_elo, 100 * errors / tests,
                pairs / tests);
    cr_assert_float_eq(errors / tests, 0.045, 0.02, "%.0f errors", errors);
}

Test(sprt, wrongly_accepts_a_gain_about_once_in_20)
{
    check_error_rate(0, SPRT_ELO0);
}

Test(sprt, wrongly_rejects_a_gain_about_once_in_20)
{
    check_error_rate(50, SPRT_ELO1);
}
