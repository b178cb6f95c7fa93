/*
 * The expert's judgement of a position. One small network gives each seat a strength, and the
 * softmax of the strengths is the seats' chances of winning. So one set of weights serves every
 * size of table.
 */
#pragma once

#include "client/bots/goats/expert_features.h"

enum {
    GOATS_NEURONS = 32,
    GOATS_WEIGHT_UNIT = 256, /* stands for 1, so that weights can be saved as whole numbers */
};

struct goats_network {
    float inputs[GOATS_FEATURES][GOATS_NEURONS];
    float outputs[GOATS_NEURONS];
};

/* They add up to 1. A tie is split. */
struct goats_chances {
    float of[GOATS_MAX_PLAYERS];
};

/* In expert_weights.c, which train-goats writes. */
extern const struct goats_network goats_trained_network;

/* Exact once the game is over. */
struct goats_chances goats_judge(const struct goats_network *network,
                                 const struct goats_state *state);
/* One step of gradient descent, towards judging a game that goes on as `target` does. */
void goats_learn(struct goats_network *network, const struct goats_state *state,
                 const struct goats_chances *target, float rate);
