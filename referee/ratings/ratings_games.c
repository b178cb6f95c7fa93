#include "referee/ratings/ratings_games.h"

#include "common/base/alloc.h"

#include <stdlib.h>
#include <string.h>

static int compare_integers(int64_t left, int64_t right)
{
    return (left > right) - (left < right);
}

static int compare_seats(struct rated_seat left, struct rated_seat right)
{
    if (left.rank != right.rank)
        return compare_integers(left.rank, right.rank);
    if (left.entry != right.entry)
        return compare_integers(left.entry, right.entry);
    return compare_integers(left.forfeited, right.forfeited);
}

static void *make_room(void *block, size_t *capacity, size_t needed, size_t size)
{
    if (block && needed <= *capacity)
        return block;
    *capacity = 2 * needed;
    return alloc_resize(block, *capacity, size);
}

void rated_games_add(struct rated_games *games, int64_t dice_group, const struct rated_seat *seats,
                     unsigned players)
{
    games->items =
        make_room(games->items, &games->capacity, games->count + 1, sizeof *games->items);
    games->seats = make_room(games->seats, &games->seat_capacity, games->seat_count + players,
                             sizeof *games->seats);
    memcpy(games->seats + games->seat_count, seats, players * sizeof *seats);
    games->items[games->count++] =
        (struct rated_game){dice_group, (uint32_t)games->seat_count, players};
    games->seat_count += players;
}

static void sort_seats(struct rated_seat *seats, unsigned players)
{
    for (unsigned i = 1; i < players; i++) {
        struct rated_seat seat = seats[i];
        unsigned place = i;
        for (; place > 0 && compare_seats(seats[place - 1], seat) > 0; place--)
            seats[place] = seats[place - 1];
        seats[place] = seat;
    }
}

static int compare_games(const void *left_item, const void *right_item, void *games)
{
    const struct rated_game *left = left_item;
    const struct rated_game *right = right_item;
    if (left->dice_group != right->dice_group)
        return compare_integers(left->dice_group, right->dice_group);
    int order = compare_integers(left->players, right->players);
    for (unsigned i = 0; order == 0 && i < left->players; i++)
        order =
            compare_seats(rated_games_seats(games, left)[i], rated_games_seats(games, right)[i]);
    return order;
}

void rated_games_sort(struct rated_games *games)
{
    if (games->count == 0)
        return;
    for (size_t i = 0; i < games->count; i++)
        sort_seats(games->seats + games->items[i].first_seat, games->items[i].players);
    qsort_r(games->items, games->count, sizeof *games->items, compare_games, games);

    /* The seats follow, because a fit reads them all many times, and in order is fastest. */
    struct rated_seat *seats = alloc_zeroed(games->seat_count, sizeof *seats);
    uint32_t next = 0;
    for (size_t i = 0; i < games->count; i++) {
        struct rated_game *game = &games->items[i];
        memcpy(seats + next, rated_games_seats(games, game), game->players * sizeof *seats);
        game->first_seat = next;
        next += game->players;
    }
    free(games->seats);
    games->seats = seats;
    games->seat_capacity = games->seat_count;
}

void rated_games_free(struct rated_games *games)
{
    free(games->items);
    free(games->seats);
    *games = (struct rated_games){0};
}
