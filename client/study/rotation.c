#include "client/study/rotation.h"

#include "client/study/local_game.h"

static void play_and_read(struct local_game *local, const struct measures *measures,
                          struct readings *readings)
{
    game_move move;
    while (!game_is_over(local->state)) {
        measures_read_turn(measures, local->state, readings);
        local_game_step(local, &move);
    }
    measures_read_end(measures, local->state, readings);
}

void rotation_play(const struct study *study, const struct study_point *point, size_t number,
                   struct sample *samples)
{
    unsigned players = point->players;
    AUTO_FREE char *seed = alloc_printf("%s-%zu", study->seed, number);
    struct local_game *local = local_game_new(study->game, &point->settings, seed);

    /* Rotating never changes who follows whom, so each seed also has an order of its own. */
    unsigned order[GAME_MAX_PLAYERS] = {0};
    for (unsigned place = 0; place < players; place++) {
        unsigned other = chance_draw_setup(dice_chance(local->dice), place + 1);
        order[place] = order[other];
        order[other] = lineup_at(&study->lineup, place);
    }

    memset(samples, 0, study->lineup.count * sizeof *samples);
    for (unsigned shift = 0; shift < players; shift++) {
        local_game_rewind(local);
        for (unsigned i = 0; i < players; i++) {
            const struct contender *bot = &study->lineup.contenders[order[(i + shift) % players]];
            local_game_seat(local, i, bot->strategy, bot->choice.options);
        }
        struct readings readings = {0};
        play_and_read(local, &study->measures, &readings);
        for (unsigned i = 0; i < players; i++)
            sample_add(&samples[order[(i + shift) % players]], &readings, i);
    }
    local_game_free(local);
}
