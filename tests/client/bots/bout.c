#include "tests/client/bots/bout.h"

#include <stdlib.h>
#include <time.h>

#define FNV_OFFSET UINT64_C(0xCBF29CE484222325)
#define FNV_PRIME UINT64_C(0x100000001B3)

static struct bout_seat take_seat(const struct strategy *strategy, uint64_t seed)
{
    struct bout_seat seat = {
        .strategy = strategy,
        .prng = prng_seeded(seed),
        .cpu_budget_ms = NO_LIMIT,
        .memory = strategy->begin ? strategy->begin() : NULL,
    };
    for (unsigned i = 0; i < HOUSE_MAX_OPTIONS; i++)
        seat.options[i] = HOUSE_OPTION_UNSET;
    return seat;
}

struct bout bout_start(const struct game *game, const struct settings *settings,
                       const struct strategy *const *strategies, const char *seed)
{
    unsigned players = game->players(settings);
    struct bout bout = {
        .game = game,
        .settings = *settings,
        .state = game_new_state(game, settings),
        .dice = dice_new(seed, players),
        .fingerprint = FNV_OFFSET,
    };
    game_draw_setup(game, bout.state, dice_chance(bout.dice));
    for (unsigned seat = 0; seat < players; seat++)
        bout.seats[seat] = take_seat(strategies[seat], dice_bot_seed(bout.dice, seat));
    return bout;
}

static double cpu_seconds(const struct bout *bout)
{
    struct timespec now = {0};
    if (bout->is_timed)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int64_t cpu_left_ms(const struct bout_seat *seat)
{
    if (seat->cpu_budget_ms == NO_LIMIT)
        return NO_LIMIT;
    int64_t left_ms = seat->cpu_budget_ms - (int64_t)(1000 * seat->cpu_seconds);
    return left_ms > 0 ? left_ms : 0;
}

static void require_legal(const struct strategy *strategy, const struct strategy_turn *turn,
                          game_move move)
{
    for (size_t i = 0; i < turn->legal_count; i++) {
        if (turn->legal[i] == move)
            return;
    }
    fprintf(stderr, "%s chose the illegal move %u\n", strategy->name, move);
    abort();
}

void bout_step(struct bout *bout)
{
    game_roll(bout->game, bout->state, dice_chance(bout->dice));
    struct bout_seat *seat = &bout->seats[game_progress(bout->state)->seat];
    game_move legal[GAME_MAX_MOVES];
    struct strategy_turn turn = {
        .game = bout->game,
        .settings = &bout->settings,
        .state = bout->state,
        .legal = legal,
        .legal_count = bout->game->legal_moves(bout->state, legal),
        .prng = &seat->prng,
        .options = seat->options,
        .cpu_left_ms = cpu_left_ms(seat),
        .wall_left_ms = NO_LIMIT,
        .memory_kb = NO_LIMIT,
        .memory = seat->memory,
    };
    if (turn.legal_count == 0) {
        game_skip(bout->game, bout->state, NULL);
        return;
    }
    double started = cpu_seconds(bout);
    game_move move = seat->strategy->choose(&turn);
    seat->cpu_seconds += cpu_seconds(bout) - started;

    require_legal(seat->strategy, &turn, move);
    bout->fingerprint = (bout->fingerprint ^ move) * FNV_PRIME;
    game_play(bout->game, bout->state, move, dice_chance(bout->dice), NULL);
}

void bout_free(struct bout *bout)
{
    for (unsigned seat = 0; seat < game_progress(bout->state)->players; seat++) {
        if (bout->seats[seat].strategy->end)
            bout->seats[seat].strategy->end(bout->seats[seat].memory);
    }
    dice_free(bout->dice);
    free(bout->state);
}
