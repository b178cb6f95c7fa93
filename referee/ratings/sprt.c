/*
 * The generalised sequential probability ratio test. A hypothesis fixes only the mean score of a
 * pair. It is represented by the likeliest distribution over the five scores that has that mean, so
 * no rate of draws, and no link between a pair's two games, need be assumed.
 */
#include "referee/ratings/sprt.h"

#include "referee/ratings/ratings.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

#define ERROR_RATE 0.05
/* The count of a score that has not been seen. With it, every mean is possible. */
#define UNSEEN_COUNT 1e-3
#define LEAST_SCORE 1e-9

enum {
    BISECTIONS = 100,
};

static double score_of_pair(unsigned half_points)
{
    return half_points / (SPRT_PAIR_SCORES - 1.0);
}

static double clamp_score(double score, double least)
{
    return fmin(fmax(score, least), 1 - least);
}

static double score_of_elo(double elo)
{
    return clamp_score(1 / (1 + exp(-elo / RATINGS_ELO_PER_UNIT)), LEAST_SCORE);
}

static double elo_of_score(double score)
{
    return RATINGS_ELO_PER_UNIT * log(score / (1 - score));
}

static double count_pairs(const struct sprt *sprt)
{
    double pairs = 0;
    for (unsigned i = 0; i < SPRT_PAIR_SCORES; i++)
        pairs += (double)sprt->pairs[i];
    return pairs;
}

static double count_or_trace(const struct sprt *sprt, unsigned half_points)
{
    return fmax((double)sprt->pairs[half_points], UNSEEN_COUNT);
}

/* The likeliest distribution with a given mean is the observed one divided by this. */
static double tilt(unsigned half_points, double mean, double multiplier)
{
    return fmax(1 + multiplier * (score_of_pair(half_points) - mean), DBL_EPSILON);
}

/* Lagrange's multiplier. The tilted mean falls as it rises, between the two poles of 1 / tilt. */
static double find_multiplier(const struct sprt *sprt, double mean)
{
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    for (unsigned step = 0; step < BISECTIONS; step++) {
        double middle = (low + high) / 2;
        double excess = 0;
        for (unsigned i = 0; i < SPRT_PAIR_SCORES; i++)
            excess += count_or_trace(sprt, i) * (score_of_pair(i) - mean) / tilt(i, mean, middle);
        if (excess > 0)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

/* Up to a term that is the same for every hypothesis. */
static double log_likelihood(const struct sprt *sprt, double elo)
{
    double mean = score_of_elo(elo);
    double multiplier = find_multiplier(sprt, mean);
    double sum = 0;
    for (unsigned i = 0; i < SPRT_PAIR_SCORES; i++)
        sum -= count_or_trace(sprt, i) * log(tilt(i, mean, multiplier));
    return sum;
}

double sprt_log_likelihood_ratio(const struct sprt *sprt)
{
    if (count_pairs(sprt) == 0)
        return 0;
    return log_likelihood(sprt, sprt->elo1) - log_likelihood(sprt, sprt->elo0);
}

double sprt_bound(void)
{
    return log((1 - ERROR_RATE) / ERROR_RATE);
}

enum sprt_decision sprt_decide(const struct sprt *sprt)
{
    double ratio = sprt_log_likelihood_ratio(sprt);
    if (fabs(ratio) < sprt_bound())
        return SPRT_UNDECIDED;
    return ratio > 0 ? SPRT_ELO1 : SPRT_ELO0;
}

/* Pairs that all end alike may still hide 3 in as many that do not: the rule of three. */
static double variance_of_pair(const struct sprt *sprt, double pairs, double mean)
{
    const double greatest = 0.25;
    double variance = 0;
    for (unsigned i = 0; i < SPRT_PAIR_SCORES; i++)
        variance += (double)sprt->pairs[i] / pairs * pow(score_of_pair(i) - mean, 2);
    return fmax(variance, greatest * fmin(1, 3 / pairs));
}

struct paired_elo sprt_paired_elo(const struct sprt *sprt)
{
    const double least_limit = 0.02;
    double pairs = count_pairs(sprt);
    if (pairs == 0)
        return (struct paired_elo){0, -elo_of_score(least_limit)};

    double mean = 0;
    for (unsigned i = 0; i < SPRT_PAIR_SCORES; i++)
        mean += (double)sprt->pairs[i] / pairs * score_of_pair(i);
    double error = sqrt(variance_of_pair(sprt, pairs, mean) / pairs);
    double reach = fmax(RATINGS_Z_95 * error, LEAST_SCORE);
    /* A perfect score is read as if one more game had been drawn. */
    double least = fmax(0.5 / (2 * pairs + 1), LEAST_SCORE);
    mean = clamp_score(mean, least);
    double elo = elo_of_score(mean);

    bool is_within_scale = mean - reach > least && mean + reach < 1 - least;
    if (is_within_scale)
        return (struct paired_elo){elo,
                                   (elo_of_score(mean + reach) - elo_of_score(mean - reach)) / 2};
    /* The outer limit is off the scale, so the inner one stands for both. */
    double inner = fmax(fmax(mean, 1 - mean) - reach, least_limit);
    return (struct paired_elo){elo, fabs(elo) - elo_of_score(inner)};
}
