/* Teaches a network by letting it play itself. */
#pragma once

#include "client/bots/goats/expert_network.h"
#include "common/base/prng.h"

/* Starts from random weights. The same generator and number of games give the same network. */
void goats_train(struct goats_network *network, int64_t games, struct prng *prng);
