/* The house bots of Mountain Goats. */
#pragma once

#include "client/bots/strategy.h"

extern const struct strategy goats_expert;
extern const struct strategy goats_greedy;
