/* One stream of random numbers for the whole bot. Any thread may draw from it. */
#pragma once

#include <stdint.h>

void luck_seed(uint64_t seed);
uint64_t luck_next(void);
