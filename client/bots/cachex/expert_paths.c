/*
 * A flood from one side spreads in waves, each of which costs one more stone. Once it has reached
 * the other side, a walk back through the waves picks out the hexes that led there.
 */
#include "client/bots/cachex/expert_paths.h"

/* Widens a frontier through the `stones` that it touches, and removes those. */
static inline struct hex_set spread(struct hex_set frontier, struct hex_set *stones)
{
    struct hex_set joined = hex_set_both(frontier, *stones);
    while (!hex_set_is_empty(joined)) {
        *stones = hex_set_without(*stones, joined);
        frontier = hex_set_either(frontier, hex_set_neighbours(joined));
        joined = hex_set_both(frontier, *stones);
    }
    return frontier;
}

/* Returns the number of waves, each a set of empty hexes. */
static int flood(const struct cachex_position *position, unsigned seat,
                 struct hex_set waves[static EXPERT_LONGEST_PATH])
{
    const struct hex_set *sides = position->terrain->sides[seat];
    struct hex_set stones = position->stones[seat];
    struct hex_set empty = position->empty;
    struct hex_set goal = spread(sides[1], &stones);
    if (hex_set_meets(hex_set_without(position->stones[seat], stones), sides[0]))
        return 0;

    struct hex_set frontier = sides[0];
    for (int length = 1; length < EXPERT_LONGEST_PATH; length++) {
        struct hex_set wave = hex_set_both(spread(frontier, &stones), empty);
        if (hex_set_meets(wave, goal)) {
            waves[length - 1] = hex_set_both(wave, goal);
            return length;
        }
        if (hex_set_is_empty(wave))
            break;
        waves[length - 1] = wave;
        empty = hex_set_without(empty, wave);
        frontier = hex_set_neighbours(wave);
    }
    return EXPERT_LONGEST_PATH;
}

static inline bool is_single(struct hex_set set)
{
    int crowd = 0;
    for (unsigned i = 0; i < HEX_SET_WORDS; i++)
        crowd += (set.words[i] != 0) + ((set.words[i] & (set.words[i] - 1)) != 0);
    return crowd == 1;
}

struct expert_paths expert_paths_of(const struct cachex_position *position, unsigned seat)
{
    struct hex_set waves[EXPERT_LONGEST_PATH];
    struct expert_paths paths = {.length = flood(position, seat, waves)};
    if (paths.length == 0 || paths.length == EXPERT_LONGEST_PATH)
        return paths;

    struct hex_set stones = position->stones[seat];
    struct hex_set step = waves[paths.length - 1];
    for (int left = paths.length - 1;; left--) {
        paths.hexes = hex_set_either(paths.hexes, step);
        paths.narrows += is_single(step);
        if (left == 0)
            return paths;
        step = hex_set_both(spread(hex_set_neighbours(step), &stones), waves[left - 1]);
    }
}
