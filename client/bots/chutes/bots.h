/* The house bots of Chutes and Ladders. */
#pragma once

#include "client/bots/strategy.h"

extern const struct strategy chutes_greedy;
