/* More operations on sets of hexes. */
#pragma once

#include "client/bots/cachex/hex_set.h"

static inline bool hex_set_has(const struct hex_set *set, unsigned hex)
{
    unsigned bit = hex - cachex_hex(0, 0);
    return set->words[bit / HEX_SET_WORD_BITS] >> bit % HEX_SET_WORD_BITS & 1;
}

static inline bool hex_set_meets(struct hex_set a, struct hex_set b)
{
    return !hex_set_is_empty(hex_set_both(a, b));
}

/* Adds up in ever wider fields, since not every processor can count bits. */
static inline int hex_set_count(struct hex_set set)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < HEX_SET_WORDS; i++) {
        uint64_t pairs = set.words[i] - (set.words[i] >> 1 & 0x5555555555555555);
        uint64_t nibbles = (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333);
        bytes += (nibbles + (nibbles >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    return (int)(bytes * 0x0101010101010101 >> 56);
}

/* Removes the lowest hex and returns it, or 0 if there is none. */
static inline unsigned hex_set_take(struct hex_set *set)
{
    for (unsigned i = 0; i < HEX_SET_WORDS; i++) {
        uint64_t word = set->words[i];
        if (word) {
            set->words[i] = word & (word - 1);
            return cachex_hex(0, 0) + i * HEX_SET_WORD_BITS + (unsigned)__builtin_ctzll(word);
        }
    }
    return 0;
}
