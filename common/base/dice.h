/*
 * A match's luck, derived one-way from its seed. Stored records depend on every bit of this, so it
 * never changes; docs/records.md specifies it.
 */
#pragma once

#include "common/base/chance.h"

#include <stddef.h>

enum {
    DICE_KEY_BYTES = 32,
    DICE_SEED_SIZE = 2 * DICE_KEY_BYTES + 1, /* a seed of ours: hexadecimal, terminated */
};

struct dice;

struct dice *dice_new(const char *seed, unsigned players);
void dice_free(struct dice *dice);
/* Lives as long as `dice`. */
struct chance *dice_chance(struct dice *dice);
/* For a bot's own random numbers: 0 to 2^31 - 1. */
uint32_t dice_bot_seed(const struct dice *dice, unsigned seat);

/* 256 bits from the system. */
void dice_random_seed(char seed[static DICE_SEED_SIZE]);
/* A seed for one purpose, which tells nothing about `parent`. */
void dice_derive_seed(const char *parent, const char *purpose, char seed[static DICE_SEED_SIZE]);
