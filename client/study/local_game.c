#include "client/study/local_game.h"

#include <stdlib.h>

enum {
    MEMORY_KB = 100 * KB_PER_MB, /* what a bot gets from the referee, unless it is told otherwise */
};

struct local_game *local_game_new(const struct game *game, const struct settings *settings,
                                  const char *seed)
{
    struct local_game *local = alloc_zeroed(1, sizeof *local);
    local->game = game;
    local->settings = settings;
    local->seed = seed;
    local->opening = game_new_state(game, settings);
    local->state = game_new_state(game, settings);
    local->dice = dice_new(seed, game->players(settings));
    /* The setup has a stream of the dice to itself, so drawing it only once changes no roll. */
    game_draw_setup(game, local->opening, dice_chance(local->dice));
    memcpy(local->state, local->opening, game->state_size(settings));
    for (unsigned i = 0; i < game->players(settings); i++)
        local->seats[i].seed = dice_bot_seed(local->dice, i);
    return local;
}

static void vacate(struct local_seat *seat)
{
    if (seat->strategy && seat->strategy->end)
        seat->strategy->end(seat->turn.memory);
}

void local_game_free(struct local_game *local)
{
    for (size_t i = 0; i < COUNT_OF(local->seats); i++)
        vacate(&local->seats[i]);
    dice_free(local->dice);
    free(local->state);
    free(local->opening);
    free(local);
}

void local_game_seat(struct local_game *local, unsigned index, const struct strategy *strategy,
                     const int64_t *options)
{
    struct local_seat *seat = &local->seats[index];
    vacate(seat);
    seat->strategy = strategy;
    seat->prng = prng_seeded(seat->seed);
    seat->turn = (struct strategy_turn){
        .game = local->game,
        .settings = local->settings,
        .state = local->state,
        .legal = local->legal,
        .prng = &seat->prng,
        .options = options,
        .cpu_left_ms = NO_LIMIT,
        .wall_left_ms = NO_LIMIT,
        .memory_kb = MEMORY_KB,
        .memory = strategy->begin ? strategy->begin() : NULL,
    };
}

void local_game_rewind(struct local_game *local)
{
    memcpy(local->state, local->opening, local->game->state_size(local->settings));
    dice_free(local->dice);
    local->dice = dice_new(local->seed, local->game->players(local->settings));
}

bool local_game_step(struct local_game *local, game_move *move)
{
    struct local_seat *seat = &local->seats[game_progress(local->state)->seat];
    struct chance *chance = dice_chance(local->dice);
    game_roll(local->game, local->state, chance);
    seat->turn.legal_count = local->game->rules->legal_moves(local->state, local->legal);
    if (seat->turn.legal_count == 0) {
        game_skip(local->game, local->state, NULL);
        return false;
    }
    *move = seat->strategy->choose(&seat->turn);
    game_play(local->game, local->state, *move, chance, NULL);
    return true;
}
