/* The Plackett-Luce likelihood of one game, with ties. */
#pragma once

#include "referee/ratings/ratings_games.h"

/* Each array has an item for each entry. */
struct rating_point {
    size_t count;
    const double *strengths;
    const double *weights; /* e to the strength */
};

/*
 * Returns the game's log likelihood, and adds its derivatives by each strength to `gradient`.
 * Unless `links` is NULL, the mixed second derivative of each two seats is added to one of their
 * two cells there (count by count). It is never negative, and says how tightly the game binds them.
 */
double ratings_model_add_game(const struct rating_point *point, const struct rated_seat *seats,
                              unsigned players, double *gradient, double *links);
