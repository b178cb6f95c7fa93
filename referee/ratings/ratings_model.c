/*
 * Plackett-Luce reads a result as a series of choices: the winner from the whole table, the second
 * from the rest, and so on, each with odds in proportion to its weight.
 *
 * Seats that tie share their choices equally, as if every order among them had happened in part. At
 * the first and the last of those choices, the mean over all orders is taken exactly. Between them,
 * which only ties of three or more reach, each tied seat stays in with the fraction of its weight
 * that is left on average (Efron's approximation), so that a tie of 32 costs no more than no tie. A
 * draw between two is thus half a win for each.
 *
 * Weights may be hundreds of powers of ten apart, so only their ratios are ever squared.
 */
#include "referee/ratings/ratings_model.h"

#include <math.h>

/*
 * Sums over choices, for a seat that was in all of them. With its weight as a share s of the seats
 * still in, it was expected to be chosen s * exposure times, and its link to another such seat is
 * s * s' * link.
 */
struct choices {
    double exposure;
    double link;
};

struct table {
    const struct rating_point *point;
    const struct rated_seat *seats;
    unsigned players;
    double weights[RATED_MAX_SEATS];
    double weight_from[RATED_MAX_SEATS + 1]; /* of that place and all below */
    struct choices past;
    double log_likelihood;
    double *gradient;
    double *links;
};

/* Links the seat at `place` with those from `first` to before `end`, by `strength` in all. */
static void link_seats(struct table *table, unsigned place, unsigned first, unsigned end,
                       double strength, double per_weight)
{
    if (!table->links)
        return;
    double *row = table->links + table->seats[place].entry * table->point->count;
    for (unsigned other = first; other < end; other++)
        row[table->seats[other].entry] += strength * (table->weights[other] * per_weight);
}

/* The choices of the places from `first` to before `end`, which tie or are one alone. */
static void choose(struct table *table, unsigned first, unsigned end)
{
    unsigned tied = end - first;
    double part = 1.0 / tied;
    double per_weight = 1 / table->weight_from[first];
    double share_below = table->weight_from[end] * per_weight;

    struct choices own = table->past;
    double link_within = table->past.link;
    struct choices below = {table->past.exposure * share_below,
                            table->past.link * share_below * share_below};
    for (unsigned gone = 0; gone + 1 < tied; gone++) {
        double left = 1 - gone * part;
        double pool = share_below + left * (1 - share_below);
        table->log_likelihood -= log(pool * table->weight_from[first]);
        own.exposure += left / pool;
        own.link += left / (pool * pool);
        link_within += left * left / (pool * pool);
        below.exposure += share_below / pool;
        below.link += share_below * share_below / (pool * pool);
    }

    /* In the last choice each of them, for its part, is alone against those below. */
    for (unsigned place = first; place < end; place++) {
        unsigned entry = table->seats[place].entry;
        double share = table->weights[place] * per_weight;
        double pool = table->weights[place] + table->weight_from[end];
        double per_pool = 1 / pool;
        double chance = table->weights[place] * per_pool;
        double miss = table->weight_from[end] * per_pool;
        table->log_likelihood += table->point->strengths[entry] - part * log(pool);
        table->gradient[entry] += 1 - share * own.exposure - part * chance;
        link_seats(table, place, place + 1, end, share * link_within, per_weight);
        if (end < table->players)
            link_seats(table, place, end, table->players,
                       share * share_below * own.link + part * chance * miss,
                       1 / table->weight_from[end]);
        below.exposure += part * miss;
        below.link += part * miss * miss;
    }
    table->past = below;
}

double ratings_model_add_game(const struct rating_point *point, const struct rated_seat *seats,
                              unsigned players, double *gradient, double *links)
{
    struct table table; /* Zeroing its arrays would take longer than all the rest. */
    table.point = point;
    table.seats = seats;
    table.players = players;
    table.past = (struct choices){0};
    table.log_likelihood = 0;
    table.gradient = gradient;
    table.links = links;
    table.weight_from[players] = 0;
    for (unsigned place = players; place-- > 0;) {
        table.weights[place] = point->weights[seats[place].entry];
        table.weight_from[place] = table.weight_from[place + 1] + table.weights[place];
    }
    for (unsigned first = 0, end = 0; first < players; first = end) {
        while (end < players && seats[end].rank == seats[first].rank)
            end++;
        choose(&table, first, end);
    }
    return table.log_likelihood;
}
