#include "client/study/rotation.h"

#include "common/base/dice.h"

#include <stdlib.h>

enum {
    MEMORY_KB = 100 * KB_PER_MB, /* what a bot gets from the referee, unless it is told otherwise */
};

struct seat {
    unsigned contender;
    const struct strategy *strategy;
    uint32_t seed;
    struct prng prng;
    struct strategy_turn turn;
};

struct rotation {
    const struct study *study;
    const struct study_point *point;
    char *seed;
    void *state;
    uint8_t order[GAME_MAX_PLAYERS]; /* the contenders around the table */
    game_move legal[GAME_MAX_MOVES];
    struct seat seats[GAME_MAX_PLAYERS];
};

/* Rotating never changes who follows whom, so each seed also has an order of its own. */
static void draw_order(struct rotation *rotation, struct chance *chance)
{
    for (unsigned place = 0; place < rotation->point->players; place++) {
        unsigned other = chance_draw_setup(chance, place + 1);
        rotation->order[place] = rotation->order[other];
        rotation->order[other] = (uint8_t)lineup_at(&rotation->study->lineup, place);
    }
}

static void sit_down(struct rotation *rotation, struct seat *seat, unsigned index)
{
    const struct contender *contender = &rotation->study->lineup.contenders[index];
    seat->contender = index;
    seat->strategy = contender->strategy;
    seat->prng = prng_seeded(seat->seed);
    seat->turn = (struct strategy_turn){
        .game = rotation->study->game,
        .settings = &rotation->point->settings,
        .state = rotation->state,
        .legal = rotation->legal,
        .prng = &seat->prng,
        .options = contender->choice.options,
        .cpu_left_ms = NO_LIMIT,
        .wall_left_ms = NO_LIMIT,
        .memory_kb = MEMORY_KB,
        .memory = seat->strategy->begin ? seat->strategy->begin() : NULL,
    };
}

static void play_turn(struct rotation *rotation, struct chance *chance)
{
    const struct game *game = rotation->study->game;
    void *state = rotation->state;
    struct seat *seat = &rotation->seats[game_progress(state)->seat];
    game_roll(game, state, chance);
    seat->turn.legal_count = game->legal_moves(state, rotation->legal);
    if (seat->turn.legal_count > 0)
        game_play(game, state, seat->strategy->choose(&seat->turn), chance, NULL);
    else
        game_skip(game, state, NULL);
}

static void play_game(struct rotation *rotation, unsigned shift, struct sample *samples)
{
    const struct measures *measures = &rotation->study->measures;
    unsigned players = rotation->point->players;
    for (unsigned i = 0; i < players; i++)
        sit_down(rotation, &rotation->seats[i], rotation->order[(i + shift) % players]);

    struct readings readings = {0};
    struct dice *dice = dice_new(rotation->seed, players);
    struct chance *chance = dice_chance(dice);
    while (!game_is_over(rotation->state)) {
        measures_read_turn(measures, rotation->state, &readings);
        play_turn(rotation, chance);
    }
    measures_read_end(measures, rotation->state, &readings);
    dice_free(dice);

    for (unsigned i = 0; i < players; i++) {
        const struct seat *seat = &rotation->seats[i];
        sample_add(&samples[seat->contender], &readings, i);
        if (seat->strategy->end)
            seat->strategy->end(seat->turn.memory);
    }
}

void rotation_play(const struct study *study, const struct study_point *point, size_t number,
                   struct sample *samples)
{
    struct rotation rotation = {
        .study = study,
        .point = point,
        .seed = alloc_printf("%s-%zu", study->seed, number),
        .state = game_new_state(study->game, &point->settings),
    };
    /* The setup has a stream of the dice to itself, so drawing it only once changes no roll. */
    void *opening = game_new_state(study->game, &point->settings);
    struct dice *dice = dice_new(rotation.seed, point->players);
    game_draw_setup(study->game, opening, dice_chance(dice));
    draw_order(&rotation, dice_chance(dice));
    for (unsigned i = 0; i < point->players; i++)
        rotation.seats[i].seed = dice_bot_seed(dice, i);
    dice_free(dice);

    memset(samples, 0, study->lineup.count * sizeof *samples);
    for (unsigned shift = 0; shift < point->players; shift++) {
        memcpy(rotation.state, opening, study->game->state_size(&point->settings));
        play_game(&rotation, shift, samples);
    }
    free(opening);
    free(rotation.state);
    free(rotation.seed);
}
