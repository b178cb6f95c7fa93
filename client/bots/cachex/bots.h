/* The house bots of Cachex. */
#pragma once

#include "client/bots/strategy.h"

extern const struct strategy cachex_greedy;
extern const struct strategy cachex_thief;
