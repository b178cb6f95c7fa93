#include "common/base/prng.h"
#include "common/games/measures.h"
#include "common/games/registry.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static unsigned play_at_random(const struct measures *measures, uint64_t seed,
                               struct readings *readings)
{
    const struct game *game = measures->game;
    struct settings settings = settings_default(game);
    struct prng prng = prng_seeded(seed);
    void *state = game_new_state(game, &settings);
    game_draw_setup(game, state, &prng.chance);
    while (!game_is_over(state)) {
        game_move moves[GAME_MAX_MOVES];
        measures_read_turn(measures, state, readings);
        game_roll(game, state, &prng.chance);
        uint32_t count = (uint32_t)game->rules->legal_moves(state, moves);
        if (prng_below(&prng, 300) == 0)
            game_forfeit(game, state);
        else if (count > 0)
            game_play(game, state, moves[prng_below(&prng, count)], &prng.chance, NULL);
        else
            game_skip(game, state, NULL);
    }
    measures_read_end(measures, state, readings);
    free(state);
    return game->players(&settings);
}

static void check_game(const struct game *game, uint64_t seed)
{
    struct measures measures = measures_of(game);
    struct readings readings = {0};
    unsigned players = play_at_random(&measures, seed, &readings);
    for (size_t i = 0; i < measures.count; i++) {
        const struct measure *measure = measures.items[i];
        double total = 0;
        bool holds = !measure->at_end != !measure->each_turn;
        for (unsigned seat = 0; seat < players; seat++) {
            double value = readings.seats[seat][i];
            total += value;
            holds = holds && value >= 0 && (measure->kind == MEASURE_AMOUNT || value <= 100) &&
                    (!measure->is_of_game || value == readings.seats[0][i]);
        }
        cr_assert(holds && (measure != &measure_wins || total == 100), "%s of %s, with seed %u",
                  measure->name, game->name, (unsigned)seed);
    }
}

Test(measures, every_game_keeps_what_its_measures_declare)
{
    for (const struct game *const *game = all_games; *game; game++) {
        for (uint64_t seed = 1; seed <= 50; seed++)
            check_game(*game, seed);
    }
}
