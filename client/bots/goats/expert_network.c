/*
 * Only arithmetic that IEEE 754 defines exactly is used, and in a fixed order, so that training
 * and play repeat bit for bit. The loops are shaped for the compiler to vectorise.
 */
#include "client/bots/goats/expert_network.h"

#include "common/games/measures.h"

#include <float.h>

enum {
    QUEUES = 4,
    SQUARINGS = 6,
};

/* Everything between a position and its chances, which learning goes back through. */
struct thought {
    struct goats_features features[GOATS_MAX_PLAYERS];
    float neurons[GOATS_MAX_PLAYERS][GOATS_NEURONS];
    struct goats_chances chances;
};

static void add_scaled(float *restrict sums, const float *restrict row, float amount)
{
#pragma GCC unroll 32
    for (unsigned i = 0; i < GOATS_NEURONS; i++)
        sums[i] += amount * row[i];
}

static void excite(const struct goats_network *network, const struct goats_features *features,
                   float *restrict neurons)
{
    float sums[GOATS_NEURONS] = {0};
    for (unsigned i = 0; i < features->count; i++)
        add_scaled(sums, network->inputs[features->indexes[i]], features->amounts[i]);
    for (unsigned i = 0; i < GOATS_NEURONS; i++)
        neurons[i] = sums[i] > 0 ? sums[i] : 0;
}

static float strength_of(const struct goats_network *network, const float *neurons)
{
    float sums[QUEUES] = {0};
    for (unsigned i = 0; i < GOATS_NEURONS; i += QUEUES) {
        for (unsigned queue = 0; queue < QUEUES; queue++)
            sums[queue] += neurons[i + queue] * network->outputs[i + queue];
    }
    return (sums[0] + sums[1] + sums[2] + sums[3]) / (GOATS_WEIGHT_UNIT * GOATS_WEIGHT_UNIT);
}

/* About e to the -x, for x from 0. The last bit of expf differs between libraries. */
static float decay(float x)
{
    float power = 1 / (1 + x / (1 << SQUARINGS));
    for (unsigned i = 0; i < SQUARINGS; i++)
        power *= power;
    return power;
}

static void normalise(struct goats_chances *chances)
{
    float total = 0;
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++)
        total += chances->of[seat];
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++)
        chances->of[seat] /= total;
}

static void think(const struct goats_network *network, const struct goats_state *state,
                  struct thought *thought)
{
    float strengths[GOATS_MAX_PLAYERS] = {0};
    float strongest = -FLT_MAX;
    goats_describe_seats(state, thought->features);
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++) {
        if (thought->features[seat].count == 0)
            continue;
        excite(network, &thought->features[seat], thought->neurons[seat]);
        strengths[seat] = strength_of(network, thought->neurons[seat]);
        strongest = strengths[seat] > strongest ? strengths[seat] : strongest;
    }
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++) {
        bool plays = thought->features[seat].count > 0;
        thought->chances.of[seat] = plays ? decay(strongest - strengths[seat]) : 0;
    }
    normalise(&thought->chances);
}

static struct goats_chances result_of(const struct goats_state *state)
{
    struct goats_chances result = {0};
    for (unsigned seat = 0; seat < state->progress.players; seat++)
        result.of[seat] = measures_count_winners(&goats_game, state, seat) > 0 ? 1.0F : 0.0F;
    normalise(&result);
    return result;
}

struct goats_chances goats_judge(const struct goats_network *network,
                                 const struct goats_state *state)
{
    if (game_is_over(state))
        return result_of(state);
    struct thought thought;
    think(network, state, &thought);
    return thought.chances;
}

static void strengthen(struct goats_network *network, const struct goats_features *features,
                       const float *neurons, float step)
{
    float slopes[GOATS_NEURONS];
    for (unsigned i = 0; i < GOATS_NEURONS; i++)
        slopes[i] = (float)(neurons[i] > 0) * network->outputs[i];
    for (unsigned i = 0; i < features->count; i++)
        add_scaled(network->inputs[features->indexes[i]], slopes, step * features->amounts[i]);
    add_scaled(network->outputs, neurons, step);
}

void goats_learn(struct goats_network *network, const struct goats_state *state,
                 const struct goats_chances *target, float rate)
{
    struct thought thought;
    think(network, state, &thought);
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++) {
        /* With a softmax, this is the slope of the cross-entropy along the seat's strength. */
        float error = target->of[seat] - thought.chances.of[seat];
        if (thought.features[seat].count > 0)
            strengthen(network, &thought.features[seat], thought.neurons[seat], rate * error);
    }
}
