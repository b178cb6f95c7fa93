#include "client/bots/cachex/expert_diamonds.h"

/* Steps between the bits of a hex_set. */
enum {
    ACROSS = 1,
    DOWN = CACHEX_STRIDE,
    DOWN_BACK = DOWN - ACROSS,
};

/* Four rows of a set, and the next four, into which their diamonds reach. */
struct rows {
    uint64_t these;
    uint64_t next;
};

/* The diamonds that begin in one word, all examined at once. */
struct band {
    struct rows own, other, empty;
    struct rows captures, victims, threats;
};

static inline struct rows rows_of(const struct hex_set *set, unsigned word)
{
    return (struct rows){set->words[word], word + 1 < HEX_SET_WORDS ? set->words[word + 1] : 0};
}

/* The diamonds whose corner is in the set. A corner is its distance from the diamond's first bit.
 */
static inline uint64_t having(struct rows set, unsigned corner)
{
    return corner == 0 ? set.these : set.these >> corner | set.next << (HEX_SET_WORD_BITS - corner);
}

static inline void add_corners(struct rows *set, uint64_t diamonds, unsigned corner)
{
    set->these |= diamonds << corner;
    set->next |= corner == 0 ? 0 : diamonds >> (HEX_SET_WORD_BITS - corner);
}

/* Attacks along the diagonal a-b, on a pair at c-d. Only constant corners make this fast. */
__attribute__((always_inline)) static inline void attack_pairs(struct band *band, unsigned a,
                                                               unsigned b, unsigned c, unsigned d)
{
    uint64_t pairs = having(band->other, c) & having(band->other, d);
    uint64_t open_at_a = pairs & having(band->empty, a);
    uint64_t open_at_b = pairs & having(band->empty, b);
    uint64_t taken_at_a = open_at_a & having(band->own, b);
    uint64_t taken_at_b = open_at_b & having(band->own, a);
    add_corners(&band->threats, open_at_a & open_at_b, a);
    add_corners(&band->threats, open_at_a & open_at_b, b);
    add_corners(&band->captures, taken_at_a, a);
    add_corners(&band->captures, taken_at_b, b);
    add_corners(&band->victims, taken_at_a | taken_at_b, c);
    add_corners(&band->victims, taken_at_a | taken_at_b, d);
}

/* A diamond can lie in three ways, and either diagonal can be the attacker's. */
static inline void attack_band(struct band *band)
{
    attack_pairs(band, 0, DOWN + ACROSS, ACROSS, DOWN);
    attack_pairs(band, ACROSS, DOWN, 0, DOWN + ACROSS);
    attack_pairs(band, 0, DOWN + DOWN_BACK, DOWN_BACK, DOWN);
    attack_pairs(band, DOWN_BACK, DOWN, 0, DOWN + DOWN_BACK);
    attack_pairs(band, ACROSS, DOWN_BACK, 0, DOWN);
    attack_pairs(band, 0, DOWN, ACROSS, DOWN_BACK);
}

static inline void add_rows(struct hex_set *set, struct rows rows, unsigned word)
{
    set->words[word] |= rows.these;
    if (word + 1 < HEX_SET_WORDS)
        set->words[word + 1] |= rows.next;
}

struct expert_attacks expert_attacks_of(const struct cachex_position *position, unsigned seat)
{
    struct expert_attacks attacks = {0};
    unsigned last_row = position->board.size - 1U; /* no diamond begins there */
    for (unsigned word = 0; word * HEX_SET_WORD_BITS < last_row * CACHEX_STRIDE; word++) {
        struct band band = {
            .own = rows_of(&position->stones[seat], word),
            .other = rows_of(&position->stones[cachex_opponent(seat)], word),
            .empty = rows_of(&position->empty, word),
        };
        attack_band(&band);
        add_rows(&attacks.captures, band.captures, word);
        add_rows(&attacks.victims, band.victims, word);
        add_rows(&attacks.threats, band.threats, word);
    }
    return attacks;
}
