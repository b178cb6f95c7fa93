/* Standard errors that hold when games share their luck, and when there are few of them. */
#pragma once

#include "referee/ratings/ratings_model.h"

#include <stdbool.h>

/* A fit at its best strengths. */
struct rating_summit {
    struct rating_point point;
    const bool *has_played;
    const double *information;       /* the games', count by count */
    const double *prior_information; /* one for each entry */
    const double *covariance;        /* the inverse of their sum */
};

/* Of each strength less the mean of those that have played. The caller frees them. */
double *ratings_errors(const struct rated_games *games, const struct rating_summit *summit);
