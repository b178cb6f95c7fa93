/* What the course asks about a strategy. */
#include "common/games/chutes/internal.h"

static double finished_first(const struct game *game, const void *state, unsigned seat)
{
    (void)game;
    const struct progress *progress = game_progress(state);
    return progress->ending == CHUTES_FINISH && progress->seat == seat ? 100 : 0;
}

static double team_progress(const struct game *game, const void *opaque, unsigned seat)
{
    (void)game;
    const struct chutes_state *state = opaque;
    const struct chutes_token *tokens = chutes_tokens_of(state, seat);
    double cells = 0;
    for (unsigned i = 0; i < state->tokens_each; i++)
        cells += tokens[i].cell;
    return 100 * cells / state->tokens_each / state->last_cell;
}

static double treasure_pieces(const struct game *game, const void *opaque, unsigned seat)
{
    (void)game;
    const struct chutes_state *state = opaque;
    return (double)state->treasure[seat];
}

static double share_held(const void *opaque, unsigned seat)
{
    const struct chutes_state *state = opaque;
    const struct chutes_token *tokens = chutes_tokens_of(state, seat);
    unsigned held = 0;
    for (unsigned i = 0; i < state->tokens_each; i++)
        held += tokens[i].key != 0;
    return (double)held / state->tokens_each;
}

static double hit_round_limit(const struct game *game, const void *state, unsigned seat)
{
    (void)game;
    (void)seat;
    return game_progress(state)->ending == CHUTES_ROUND_LIMIT ? 100 : 0;
}

static const struct measure first = {
    .name = "finished_first_percent",
    .title = "Finished first %",
    .help = "Games in which one of its tokens reached the last cell.",
    .kind = MEASURE_RATE,
    .at_end = finished_first,
};

static const struct measure team = {
    .name = "team_progress_percent",
    .title = "Team progress %",
    .help = "The mean cell of its tokens at the end, as a share of the way to the last cell.",
    .kind = MEASURE_PERCENT,
    .at_end = team_progress,
};

static const struct measure treasure = {
    .name = "treasure_pieces",
    .title = "Treasure",
    .help = "The pieces collected in a game.",
    .at_end = treasure_pieces,
};

static const struct measure held = {
    .name = "turns_held",
    .title = "Turns held",
    .help = "Its turns in a game that a token began in a hold, on average over its tokens.",
    .each_turn = share_held,
};

static const struct measure round_limit = {
    .name = "round_limit_percent",
    .title = "Round limit %",
    .help = "Games that the round limit ended, with nobody finishing.",
    .kind = MEASURE_RATE,
    .is_of_game = true,
    .at_end = hit_round_limit,
};

const struct measure *const chutes_measures[] = {
    &measure_wins, &first,          &team,        &treasure, &measure_points,
    &held,         &measure_rounds, &round_limit, NULL,
};
