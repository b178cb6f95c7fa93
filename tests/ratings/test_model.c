#include "common/games/game.h"
#include "referee/ratings/ratings_model.h"
#include "tests/ratings/uniform.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    SEATS = GAME_MAX_PLAYERS,
};

struct terms {
    double log_likelihood;
    double gradient[SEATS];
    double links[SEATS * SEATS];
};

/* Entry i finishes in the i-th seat, with ranks[i]. */
static struct terms evaluate(const double *strengths, const unsigned *ranks, unsigned players)
{
    double weights[SEATS];
    struct rated_seat seats[SEATS];
    for (unsigned i = 0; i < players; i++) {
        weights[i] = exp(strengths[i]);
        seats[i] = (struct rated_seat){.entry = i, .rank = ranks[i]};
    }
    struct terms terms = {0};
    terms.log_likelihood = ratings_model_add_game(&(struct rating_point){SEATS, strengths, weights},
                                                  seats, players, terms.gradient, terms.links);
    return terms;
}

static double log_likelihood_in_order(double a, double b, double c, double d)
{
    return evaluate((double[]){a, b, c, d}, (unsigned[]){1, 2, 3, 4}, 4).log_likelihood;
}

Test(model, an_order_is_a_series_of_choices)
{
    cr_assert_float_eq(log_likelihood_in_order(log(2), log(4), log(1), log(3)),
                       log(2.0 / 10 * 4 / 8 * 1 / 4), 1e-12);
}

Test(model, a_tie_of_two_is_half_of_each_order)
{
    double tied = evaluate((double[]){0.3, -1, 2, 0.5}, (unsigned[]){1, 2, 2, 4}, 4).log_likelihood;
    cr_assert_float_eq(
        2 * tied,
        log_likelihood_in_order(0.3, -1, 2, 0.5) + log_likelihood_in_order(0.3, 2, -1, 0.5), 1e-12);
}

Test(model, a_tie_among_equals_moves_nobody)
{
    const double strengths[SEATS] = {0};
    unsigned ranks[SEATS];
    for (unsigned i = 0; i < SEATS; i++)
        ranks[i] = 1;
    struct terms terms = evaluate(strengths, ranks, SEATS);
    for (unsigned i = 0; i < SEATS; i++)
        cr_assert_float_eq(terms.gradient[i], 0, 1e-12);
}

static void check_derivatives(double *strengths, const unsigned *ranks, unsigned players)
{
    const double step = 1e-5;
    struct terms here = evaluate(strengths, ranks, players);
    for (unsigned i = 0; i < players; i++) {
        strengths[i] += step;
        struct terms above = evaluate(strengths, ranks, players);
        strengths[i] -= 2 * step;
        struct terms below = evaluate(strengths, ranks, players);
        strengths[i] += step;
        double worst =
            fabs(here.gradient[i] - (above.log_likelihood - below.log_likelihood) / (2 * step));
        for (unsigned j = i + 1; j < players; j++)
            worst += fabs(here.links[i * SEATS + j] + here.links[j * SEATS + i] -
                          (above.gradient[j] - below.gradient[j]) / (2 * step));
        cr_assert_lt(worst, 1e-6, "place %u of %u", i, players);
    }
}

Test(model, derivatives_agree_with_differences_for_any_ties)
{
    struct prng prng = prng_seeded(1);
    for (unsigned players = 1; players <= SEATS; players++) {
        for (unsigned tie_quarters = 0; tie_quarters <= 4; tie_quarters++) {
            double strengths[SEATS];
            unsigned ranks[SEATS];
            for (unsigned i = 0; i < players; i++) {
                strengths[i] = 6 * uniform(&prng) - 3;
                ranks[i] = i > 0 && prng_below(&prng, 4) < tie_quarters ? ranks[i - 1] : i + 1;
            }
            check_derivatives(strengths, ranks, players);
        }
    }
}

Test(model, strengths_far_apart_do_not_overflow)
{
    check_derivatives((double[]){600, 599, 1, 0, -599, -600}, (unsigned[]){1, 2, 3, 3, 5, 6}, 6);
}
