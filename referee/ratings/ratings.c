/*
 * Newton's method on the log likelihood with its prior. That is strictly concave, so it has one
 * summit, and steps that are halved until they climb will reach it.
 */
#include "referee/ratings/ratings.h"

#include "common/base/alloc.h"
#include "referee/ratings/ratings_errors.h"
#include "referee/ratings/ratings_matrix.h"

#include <stdlib.h>
#include <string.h>

/* A step that promises less than this gain moves nobody by a millionth of a standard error. */
#define LEAST_GAIN 1e-12
/* The share of the log likelihood that may be rounding, in a sum of millions of terms. */
#define ROUNDING 1e-10

enum {
    MOST_STEPS = 200,
    MOST_HALVINGS = 40,
    MANY_GAMES = 10000,
    MANY_GAMES_EACH = 500,
    SAMPLE_STRIDE =
        37, /* a prime above any table size, so that it does not keep step with groups */
};

/* Some strengths, and what the games and the prior say of them. */
struct fit {
    const struct rated_games *games;
    size_t stride; /* one game in this many is heard */
    size_t count;
    double prior_draws;
    double *strengths;
    double *weights;
    double log_likelihood;
    double *gradient;
    double *information;
    double *prior_information;
};

static struct rating_point point_of(const struct fit *fit)
{
    return (struct rating_point){fit->count, fit->strengths, fit->weights};
}

/* Links are positive, and become negative, so each is met once. Most pairs have none. */
static void links_to_information(double *matrix, size_t count)
{
    for (size_t a = 0; a < count; a++)
        matrix[a * count + a] = 0;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            if (matrix[a * count + b] <= 0 || a == b)
                continue;
            double link = matrix[a * count + b] + matrix[b * count + a];
            matrix[a * count + b] = matrix[b * count + a] = 0;
            ratings_matrix_link(matrix, count, a, b, link);
        }
    }
}

static void evaluate(struct fit *fit)
{
    fit->log_likelihood = 0;
    for (size_t i = 0; i < fit->count; i++) {
        double weight = exp(fit->strengths[i]);
        double chance = weight / (1 + weight); /* against the prior's opponent, of strength 0 */
        fit->weights[i] = weight;
        fit->log_likelihood += fit->prior_draws * (fit->strengths[i] / 2 - log1p(weight));
        fit->gradient[i] = fit->prior_draws * (0.5 - chance);
        fit->prior_information[i] = fit->prior_draws * chance / (1 + weight);
    }
    memset(fit->information, 0, fit->count * fit->count * sizeof *fit->information);
    struct rating_point point = point_of(fit);
    for (size_t i = 0; i < fit->games->count; i += fit->stride) {
        const struct rated_game *game = &fit->games->items[i];
        fit->log_likelihood +=
            ratings_model_add_game(&point, rated_games_seats(fit->games, game), game->players,
                                   fit->gradient, fit->information);
    }
    links_to_information(fit->information, fit->count);
}

static void add_prior(const struct fit *fit, double *whole)
{
    memcpy(whole, fit->information, fit->count * fit->count * sizeof *whole);
    for (size_t i = 0; i < fit->count; i++)
        whole[i * fit->count + i] += fit->prior_information[i];
}

/* Takes as much of the step as climbs. If none does, it stays and returns false. */
static bool take_step(struct fit *fit, const double *step)
{
    double least = fit->log_likelihood - ROUNDING * fabs(fit->log_likelihood);
    AUTO_FREE double *start = alloc_zeroed(fit->count, sizeof *start);
    memcpy(start, fit->strengths, fit->count * sizeof *start);
    bool climbed = false;
    for (int halvings = 0; !climbed && halvings < MOST_HALVINGS; halvings++) {
        for (size_t i = 0; i < fit->count; i++)
            fit->strengths[i] = start[i] + ldexp(step[i], -halvings);
        evaluate(fit);
        climbed = isfinite(fit->log_likelihood) && fit->log_likelihood >= least &&
                  isfinite(ratings_matrix_dot(fit->gradient, step, fit->count));
    }
    if (!climbed) {
        memcpy(fit->strengths, start, fit->count * sizeof *start);
        evaluate(fit);
    }
    return climbed;
}

/* Leaves in `whole` the information at the summit, with the prior's. */
static void climb(struct fit *fit, size_t stride, double *whole)
{
    fit->stride = stride;
    AUTO_FREE double *step = alloc_zeroed(fit->count, sizeof *step);
    evaluate(fit);
    add_prior(fit, whole);
    for (unsigned steps = 0; steps < MOST_STEPS; steps++) {
        memcpy(step, fit->gradient, fit->count * sizeof *step);
        ratings_matrix_solve(whole, fit->count, step);
        if (ratings_matrix_dot(fit->gradient, step, fit->count) < LEAST_GAIN ||
            !take_step(fit, step))
            break;
        add_prior(fit, whole);
    }
}

/* Returns the covariance there, which the caller frees. */
static double *reach_summit(struct fit *fit)
{
    double *covariance = ratings_matrix_new(fit->count);
    /* A sample leads most of the way, and its steps cost next to nothing. */
    if (fit->games->count >= MANY_GAMES + MANY_GAMES_EACH * fit->count)
        climb(fit, SAMPLE_STRIDE, covariance);
    climb(fit, 1, covariance);
    ratings_matrix_invert(covariance, fit->count);
    return covariance;
}

static void centre(double *strengths, const bool *has_played, size_t count)
{
    double sum = 0;
    double players = 0;
    for (size_t i = 0; i < count; i++) {
        sum += has_played[i] ? strengths[i] : 0;
        players += has_played[i];
    }
    for (size_t i = 0; i < count; i++)
        strengths[i] = has_played[i] ? strengths[i] - sum / players : 0;
}

struct ratings ratings_fit(const struct rated_games *games, size_t count, double prior_draws)
{
    struct fit fit = {
        .games = games,
        .count = count,
        .prior_draws = prior_draws,
        .strengths = alloc_zeroed(count, sizeof(double)),
        .weights = alloc_zeroed(count, sizeof(double)),
        .gradient = alloc_zeroed(count, sizeof(double)),
        .information = ratings_matrix_new(count),
        .prior_information = alloc_zeroed(count, sizeof(double)),
    };
    AUTO_FREE bool *has_played = alloc_zeroed(count, sizeof *has_played);
    for (size_t i = 0; i < games->seat_count; i++)
        has_played[games->seats[i].entry] = true;

    struct ratings ratings = {count, fit.strengths, .model_covariance = reach_summit(&fit)};
    struct rating_summit summit = {point_of(&fit), has_played, fit.information,
                                   fit.prior_information, ratings.model_covariance};
    ratings.errors = ratings_errors(games, &summit);
    centre(ratings.strengths, has_played, count);
    free(fit.weights);
    free(fit.gradient);
    free(fit.information);
    free(fit.prior_information);
    return ratings;
}

void ratings_free(struct ratings *ratings)
{
    free(ratings->strengths);
    free(ratings->errors);
    free(ratings->model_covariance);
    *ratings = (struct ratings){0};
}
