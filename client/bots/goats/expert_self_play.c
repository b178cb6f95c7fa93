/*
 * TD(lambda). The network plays every seat of a game. Then, from the last position to the first,
 * each is pulled towards a blend of the judgements that followed it and the result.
 */
#include "client/bots/goats/expert_self_play.h"

#include "client/bots/goats/expert_search.h"

enum {
    MOST_ROUNDS = 60, /* cuts short the aimless games of a network that knows nothing yet */
    SHORT_GAME_ROUNDS = 20,
    SHORT_GAME_ONE_IN = 16, /* so that it meets the round limit too */
    PUBLISHED_ONE_IN = 3,
    EXPLORE_ONE_IN = 25, /* so that it also knows the positions that weaker players bring about */
};

#define LAMBDA 0.6F
#define FIRST_RATE 0.01F
#define LAST_RATE 0.0001F
#define FIRST_WEIGHT_RANGE 0.2F

struct step {
    struct goats_state before;
    struct goats_chances best; /* after the best claim */
    bool explored;             /* a random claim was played instead */
};

struct history {
    struct step steps[MOST_ROUNDS * GOATS_MAX_PLAYERS];
    size_t count;
};

static bool one_in(struct prng *prng, uint32_t odds)
{
    return prng_below(prng, odds) == 0;
}

static void randomise(float *weights, struct prng *prng)
{
    for (unsigned i = 0; i < GOATS_NEURONS; i++) {
        float offset = (float)prng_below(prng, 2 * GOATS_WEIGHT_UNIT + 1) - GOATS_WEIGHT_UNIT;
        weights[i] = offset * FIRST_WEIGHT_RANGE;
    }
}

static void draw_opening(struct goats_state *state, struct prng *prng)
{
    /* Games for two are the cheapest, and the ones in which skill counts most. */
    static const uint8_t table_sizes[] = {2, 2, 2, 2, 3, 4, 4, 5};
    struct settings settings = {0};
    settings.values[GOATS_SETTING_PLAYERS] = table_sizes[prng_below(prng, COUNT_OF(table_sizes))];
    settings.values[GOATS_SETTING_RULES] =
        one_in(prng, PUBLISHED_ONE_IN) ? GOATS_PUBLISHED : GOATS_COURSE;
    settings.values[GOATS_SETTING_MAX_ROUNDS] =
        one_in(prng, SHORT_GAME_ONE_IN) ? 1 + prng_below(prng, SHORT_GAME_ROUNDS) : MOST_ROUNDS;
    game_reset_state(&goats_game, &settings, state);
}

static void play_turn(const struct goats_network *network, struct goats_state *state,
                      struct step *step, struct prng *prng)
{
    game_roll(&goats_game, state, &prng->chance);
    game_move claims[GOATS_MAX_CLAIMS];
    size_t count = goats_list_claims(state->dice, claims);
    unsigned seat = state->progress.seat;
    size_t chosen = 0;
    step->before = *state;
    for (size_t i = 0; i < count; i++) {
        struct goats_state after = goats_after(state, claims[i]);
        struct goats_chances chances = goats_judge(network, &after);
        if (i == 0 || chances.of[seat] >= step->best.of[seat]) {
            chosen = i;
            step->best = chances;
        }
    }
    step->explored = one_in(prng, EXPLORE_ONE_IN);
    if (step->explored)
        chosen = prng_below(prng, (uint32_t)count);
    *state = goats_after(state, claims[chosen]);
}

static void play_game(const struct goats_network *network, struct history *history,
                      struct prng *prng)
{
    struct goats_state state;
    draw_opening(&state, prng);
    for (history->count = 0; !game_is_over(&state); history->count++)
        play_turn(network, &state, &history->steps[history->count], prng);
}

static void learn_from(struct goats_network *network, const struct history *history, float rate)
{
    struct goats_chances target = {0};
    for (size_t i = history->count; i-- > 0;) {
        const struct step *step = &history->steps[i];
        /* What followed a random claim says nothing about the position before it. */
        float carried = step->explored || i + 1 == history->count ? 0 : LAMBDA;
        for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++)
            target.of[seat] = carried * target.of[seat] + (1 - carried) * step->best.of[seat];
        goats_learn(network, &step->before, &target, rate);
    }
}

void goats_train(struct goats_network *network, int64_t games, struct prng *prng)
{
    for (unsigned feature = 0; feature < GOATS_FEATURES; feature++)
        randomise(network->inputs[feature], prng);
    randomise(network->outputs, prng);

    struct history history;
    for (int64_t game = 0; game < games; game++) {
        float left = (float)(games - game) / (float)games;
        play_game(network, &history, prng);
        learn_from(network, &history, LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left);
    }
}
