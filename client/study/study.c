#include "client/study/study.h"

#include <stdlib.h>

static bool lay_out_point(struct study *study, size_t index, size_t games, struct error *err)
{
    struct study_point *point = &study->points[index];
    if (!sweep_apply(&study->sweep, index, study->game, &point->settings, err))
        return false;
    point->players = study->game->players(&point->settings);
    if (study->lineup.named_count > point->players)
        return error_set(err, ERROR_INPUT, "%u bots do not fit in the %u seats of %s; name fewer",
                         study->lineup.named_count, point->players, study->game->name);
    point->seeds = (games + point->players - 1) / point->players;
    if (point->seeds < STUDY_LEAST_SEEDS)
        point->seeds = STUDY_LEAST_SEEDS;
    point->tallies = alloc_zeroed(study->lineup.count, sizeof *point->tallies);
    return true;
}

static bool blame_point(const struct sweep *sweep, size_t point, struct error *err)
{
    AUTO(buffer) values = {0};
    sweep_write_point(sweep, point, NULL, &values);
    if (values.length > 0)
        error_prefix(err, "at %s", buffer_text(&values));
    return false;
}

bool study_lay_out(struct study *study, const struct settings *base, size_t games,
                   struct error *err)
{
    study->measures = measures_of(study->game);
    study->point_count = sweep_count_points(&study->sweep);
    study->points = alloc_zeroed(study->point_count, sizeof *study->points);
    for (size_t i = 0; i < study->point_count; i++) {
        study->points[i].settings = *base;
        if (!lay_out_point(study, i, games, err))
            return blame_point(&study->sweep, i, err);
    }
    return true;
}

void study_free(struct study *study)
{
    for (size_t i = 0; i < study->point_count; i++)
        free(study->points[i].tallies);
    free(study->points);
    sweep_free(&study->sweep);
    lineup_free(&study->lineup);
}

size_t study_count_games(const struct study *study)
{
    size_t games = 0;
    for (size_t i = 0; i < study->point_count; i++)
        games += study_games_at(&study->points[i]);
    return games;
}

struct estimate study_estimate(const struct study *study, size_t point, unsigned contender,
                               size_t measure)
{
    return tally_estimate(&study->points[point].tallies[contender], &study->measures, measure);
}
