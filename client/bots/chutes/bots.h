/* The house bots of Chutes and Ladders. */
#pragma once

#include "client/bots/strategy.h"

extern const struct strategy chutes_blocker;
extern const struct strategy chutes_cautious;
extern const struct strategy chutes_expert;
extern const struct strategy chutes_greedy;
extern const struct strategy chutes_sprinter;
extern const struct strategy chutes_treasure;
