/*
 * A sandwich estimate. Each dice group pulls on the strengths by its gradient, and the scatter of
 * those pulls, carried through the fit's covariance, is the error. Luck that cancels within a group
 * makes it smaller, and games that repeat each other make it larger.
 *
 * Scatter alone is too small wherever there is little of it to see: one group, all draws and a
 * perfect score each show none. So every comparison of two entries also gets the variance that the
 * model expects of a few more groups, much as Agresti and Coull add four trials to a proportion.
 * That part is all of the error at first, and fades as the games come in.
 */
#include "referee/ratings/ratings_errors.h"

#include "common/base/alloc.h"
#include "referee/ratings/ratings_matrix.h"

#include <math.h>
#include <stdlib.h>

#define ADDED_GROUPS 4.0
#define INFORMATION_OF_EVEN_GAME 0.25
/* The degrees of freedom that are given to the fear that a group's games are copies of one. */
#define WEIGHT_OF_COPIES 2.0

struct scatter {
    double *matrix;
    double freedom;         /* how many independent numbers the groups' pulls hold */
    double games_per_group; /* of one entry, on average */
};

/* The dice group that is being summed. */
struct group {
    double *pull; /* for every entry */
    bool *is_member;
    size_t *members;
    size_t member_count;
};

static void add_to_group(struct group *group, const struct rating_point *point,
                         const struct rated_seat *seats, unsigned players)
{
    ratings_model_add_game(point, seats, players, group->pull, NULL);
    for (unsigned place = 0; place < players; place++) {
        size_t entry = seats[place].entry;
        if (!group->is_member[entry])
            group->members[group->member_count++] = entry;
        group->is_member[entry] = true;
    }
}

static void empty_group(struct group *group, double *matrix, size_t count)
{
    for (size_t i = 0; i < group->member_count; i++) {
        size_t a = group->members[i];
        for (size_t j = 0; j < group->member_count; j++)
            matrix[a * count + group->members[j]] +=
                group->pull[a] * group->pull[group->members[j]];
    }
    while (group->member_count > 0) {
        size_t entry = group->members[--group->member_count];
        group->pull[entry] = 0;
        group->is_member[entry] = false;
    }
}

static struct scatter measure_scatter(const struct rated_games *games,
                                      const struct rating_point *point)
{
    struct scatter scatter = {.matrix = ratings_matrix_new(point->count)};
    struct group group = {
        .pull = alloc_zeroed(point->count, sizeof *group.pull),
        .is_member = alloc_zeroed(point->count, sizeof *group.is_member),
        .members = alloc_zeroed(point->count, sizeof *group.members),
    };
    double memberships = 0;
    for (size_t i = 0; i < games->count; i++) {
        const struct rated_game *game = &games->items[i];
        add_to_group(&group, point, rated_games_seats(games, game), game->players);
        if (i + 1 < games->count && game[1].dice_group == game->dice_group)
            continue;
        memberships += (double)group.member_count;
        scatter.freedom += (double)group.member_count - 1;
        empty_group(&group, scatter.matrix, point->count);
    }
    scatter.games_per_group = memberships > 0 ? (double)games->seat_count / memberships : 1;
    free(group.pull);
    free(group.is_member);
    free(group.members);
    return scatter;
}

/* How many times more the groups vary than independent games would, over all entries: 1 or more. */
static double design_effect(const struct scatter *scatter, const struct rating_summit *summit)
{
    size_t cells = summit->point.count * summit->point.count;
    double fitted = ratings_matrix_dot(summit->covariance, summit->information, cells);
    if (fitted <= 0)
        return 1;
    double seen = ratings_matrix_dot(summit->covariance, scatter->matrix, cells) / fitted;
    double effect = (seen * scatter->freedom + WEIGHT_OF_COPIES * scatter->games_per_group) /
                    (fmax(scatter->freedom - fitted, 0) + WEIGHT_OF_COPIES);
    return fmax(1, fmin(effect, scatter->games_per_group));
}

static void add_unseen_scatter(struct scatter *scatter, const struct rating_summit *summit)
{
    size_t count = summit->point.count;
    const double *covariance = summit->covariance;
    double effect = design_effect(scatter, summit);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            double link = -summit->information[a * count + b];
            if (link == 0)
                continue;
            double variance = covariance[a * count + a] + covariance[b * count + b] -
                              2 * covariance[a * count + b];
            /* All that is known of the two is worth this many evenly matched groups. */
            double groups = 1 / (variance * INFORMATION_OF_EVEN_GAME * scatter->games_per_group);
            ratings_matrix_link(scatter->matrix, count, a, b,
                                effect * link * fmin(1, ADDED_GROUPS / groups));
        }
        scatter->matrix[a * count + a] += summit->prior_information[a];
    }
}

/* How the mean strength answers to a pull on each entry. The caller frees it. */
static double *response_of_mean(const struct rating_summit *summit)
{
    size_t count = summit->point.count;
    double players = 0;
    for (size_t i = 0; i < count; i++)
        players += summit->has_played[i];
    double *response = alloc_zeroed(count, sizeof *response);
    /* An entry alone is its own mean, which must not pass for certainty. */
    for (size_t i = 0; players > 1 && i < count; i++) {
        for (size_t j = 0; summit->has_played[i] && j < count; j++)
            response[j] += summit->covariance[i * count + j] / players;
    }
    return response;
}

double *ratings_errors(const struct rated_games *games, const struct rating_summit *summit)
{
    size_t count = summit->point.count;
    struct scatter scatter = measure_scatter(games, &summit->point);
    add_unseen_scatter(&scatter, summit);

    double *errors = alloc_zeroed(count, sizeof *errors);
    AUTO_FREE double *of_mean = response_of_mean(summit);
    AUTO_FREE double *responses = ratings_matrix_new(count);
    for (size_t entry = 0; entry < count; entry++) {
        for (size_t i = 0; i < count; i++)
            responses[entry * count + i] = summit->covariance[entry * count + i] - of_mean[i];
    }
    ratings_matrix_weigh_rows(scatter.matrix, responses, count, errors);
    for (size_t entry = 0; entry < count; entry++)
        errors[entry] = sqrt(fmax(errors[entry], 0));
    free(scatter.matrix);
    return errors;
}
