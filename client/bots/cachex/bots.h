/* The house bots of Cachex. */
#pragma once

#include "client/bots/strategy.h"

extern const struct strategy cachex_expert;
extern const struct strategy cachex_greedy;
extern const struct strategy cachex_greedy_stones;
extern const struct strategy cachex_search2;
extern const struct strategy cachex_search3;
extern const struct strategy cachex_search4;
extern const struct strategy cachex_thief;
