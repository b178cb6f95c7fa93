/* Many games, cut down to what ratings need so that millions fit in memory. Zeroed is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    RATED_MAX_ENTRIES = 1 << 24,
    RATED_MAX_SEATS = 64, /* more than any game has, so that published races fit too */
};

struct rated_seat {
    unsigned entry : 24; /* from 0 */
    unsigned rank : 7;   /* lower is better, and equal is a tie */
    unsigned forfeited : 1;
};

struct rated_game {
    int64_t dice_group;
    uint32_t first_seat;
    uint32_t players;
};

struct rated_games {
    struct rated_game *items;
    size_t count;
    size_t capacity;
    struct rated_seat *seats; /* each game's are together */
    size_t seat_count;
    size_t seat_capacity;
};

/* The seats may come in any order. There are at most RATED_MAX_SEATS. */
void rated_games_add(struct rated_games *games, int64_t dice_group, const struct rated_seat *seats,
                     unsigned players);
/*
 * Puts each game's best seat first, and brings each dice group together. The order depends on the
 * games' content alone, so sums over them are the same to the last bit, however the games came in.
 */
void rated_games_sort(struct rated_games *games);
void rated_games_free(struct rated_games *games);

static inline const struct rated_seat *rated_games_seats(const struct rated_games *games,
                                                         const struct rated_game *game)
{
    return games->seats + game->first_seat;
}
