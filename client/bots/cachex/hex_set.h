/* A set of hexes as bits, so that a whole frontier takes its next step in a few instructions. */
#pragma once

#include "common/games/cachex/board.h"

enum {
    HEX_SET_WORDS = 4,
    HEX_SET_WORD_BITS = 64,
};

/* Hex (r, q) is bit r * CACHEX_STRIDE + q. No board has the last column, which parts the rows. */
struct hex_set {
    uint64_t words[HEX_SET_WORDS];
};

/* Adds a hex that is missing, or removes one that is there. */
static inline void hex_set_toggle(struct hex_set *set, unsigned hex)
{
    unsigned bit = hex - cachex_hex(0, 0);
    set->words[bit / HEX_SET_WORD_BITS] ^= UINT64_C(1) << bit % HEX_SET_WORD_BITS;
}

static inline bool hex_set_is_empty(struct hex_set set)
{
    return (set.words[0] | set.words[1] | set.words[2] | set.words[3]) == 0;
}

static inline struct hex_set hex_set_both(struct hex_set a, struct hex_set b)
{
    return (struct hex_set){{a.words[0] & b.words[0], a.words[1] & b.words[1],
                             a.words[2] & b.words[2], a.words[3] & b.words[3]}};
}

static inline struct hex_set hex_set_either(struct hex_set a, struct hex_set b)
{
    return (struct hex_set){{a.words[0] | b.words[0], a.words[1] | b.words[1],
                             a.words[2] | b.words[2], a.words[3] | b.words[3]}};
}

static inline struct hex_set hex_set_without(struct hex_set a, struct hex_set b)
{
    return (struct hex_set){{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1],
                             a.words[2] & ~b.words[2], a.words[3] & ~b.words[3]}};
}

/* One word of hex_set_neighbours. A word holds whole rows, and meets one row of each next to it. */
static inline uint64_t hex_set_word_neighbours(uint64_t before, uint64_t word, uint64_t after)
{
    enum {
        OTHER_ROWS = HEX_SET_WORD_BITS - CACHEX_STRIDE
    };
    uint64_t row_on = word << CACHEX_STRIDE | before >> OTHER_ROWS;
    uint64_t row_back = word >> CACHEX_STRIDE | after << OTHER_ROWS;
    return row_on | row_back | (word | row_on) >> 1 | (word | row_back) << 1;
}

/* Some of them may be off the board. */
static inline struct hex_set hex_set_neighbours(struct hex_set set)
{
    return (struct hex_set){{
        hex_set_word_neighbours(0, set.words[0], set.words[1]),
        hex_set_word_neighbours(set.words[0], set.words[1], set.words[2]),
        hex_set_word_neighbours(set.words[1], set.words[2], set.words[3]),
        hex_set_word_neighbours(set.words[2], set.words[3], 0),
    }};
}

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
