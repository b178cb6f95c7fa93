/* Strengths and their errors, from the places in many games. docs/ratings.md gives the method. */
#pragma once

#include "referee/ratings/ratings_games.h"

#include <math.h>

/* Strengths are in natural-log units: a lead of 1 gives odds of e to 1. */
#define RATINGS_ELO_PER_UNIT (400 / M_LN10)
/* A 95% interval reaches this many standard errors each way. */
#define RATINGS_Z_95 1.959963984540054
/* The prior: each entry has drawn this many games with one imaginary opponent. */
#define RATINGS_PRIOR_DRAWS 1.0

struct ratings {
    size_t count;
    double *strengths;        /* mean 0, and 0 for an entry with no games */
    double *errors;           /* their standard errors, with each dice group as one sample */
    double *model_covariance; /* count by count, were the model exact and all games independent */
};

/* The games are sorted, and their entries are below `count`. `prior_draws` is above 0. */
struct ratings ratings_fit(const struct rated_games *games, size_t count, double prior_draws);
void ratings_free(struct ratings *ratings);
