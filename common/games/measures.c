#include "common/games/measures.h"

#include <assert.h>

unsigned measures_count_winners(const struct game *game, const void *state, unsigned seat)
{
    if (game_has_forfeited(state, seat))
        return 0;
    unsigned winners = 0;
    for (unsigned other = 0; other < game_progress(state)->players; other++) {
        int lead =
            game_has_forfeited(state, other) ? 1 : game_compare_seats(game, state, seat, other);
        if (lead < 0)
            return 0;
        winners += lead == 0;
    }
    return winners;
}

static double wins(const struct game *game, const void *state, unsigned seat)
{
    unsigned winners = measures_count_winners(game, state, seat);
    return winners > 0 ? 100.0 / winners : 0;
}

static double points(const struct game *game, const void *state, unsigned seat)
{
    return (double)game->score(state, seat) / GAME_SCORE_UNIT;
}

static double rounds(const struct game *game, const void *state, unsigned seat)
{
    (void)game;
    (void)seat;
    return game_progress(state)->round;
}

static double tied(const struct game *game, const void *state, unsigned seat)
{
    (void)seat;
    for (unsigned any = 0; any < game_progress(state)->players; any++) {
        if (measures_count_winners(game, state, any) > 1)
            return 100;
    }
    return 0;
}

const struct measure measure_wins = {
    .name = "win_percent",
    .title = "Wins %",
    .help = "Games won. A shared win is split.",
    .kind = MEASURE_RATE,
    .at_end = wins,
};

const struct measure measure_points = {
    .name = "game_points",
    .title = "Points",
    .help = "The score at the end of a game.",
    .at_end = points,
};

const struct measure measure_rounds = {
    .name = "rounds",
    .title = "Rounds",
    .help = "The length of a game. In a round, every seat has a turn.",
    .is_of_game = true,
    .at_end = rounds,
};

static const struct measure measure_tied = {
    .name = "tied_percent",
    .title = "Tied %",
    .help = "Games that were drawn, or whose win was shared.",
    .kind = MEASURE_RATE,
    .is_of_game = true,
    .at_end = tied,
};

struct measures measures_of(const struct game *game)
{
    static const struct measure *const of_any_game[] = {&measure_wins, &measure_points,
                                                        &measure_rounds, &measure_tied, NULL};
    struct measures measures = {.game = game};
    for (const struct measure *const *next = game->measures ? game->measures : of_any_game; *next;
         next++) {
        assert(measures.count < MEASURES_MAX);
        measures.items[measures.count++] = *next;
    }
    return measures;
}

void measures_read_turn(const struct measures *measures, const void *state,
                        struct readings *readings)
{
    unsigned seat = game_progress(state)->seat;
    for (size_t i = 0; i < measures->count; i++) {
        if (measures->items[i]->each_turn)
            readings->seats[seat][i] += measures->items[i]->each_turn(state, seat);
    }
}

void measures_read_end(const struct measures *measures, const void *state,
                       struct readings *readings)
{
    for (unsigned seat = 0; seat < game_progress(state)->players; seat++) {
        for (size_t i = 0; i < measures->count; i++) {
            if (measures->items[i]->at_end)
                readings->seats[seat][i] = measures->items[i]->at_end(measures->game, state, seat);
        }
    }
}
