/* Drawn tables: their balance, and what survives a change of the field. */
#include "common/games/game.h"
#include "referee/tournament/draw.h"

#include <criterion/criterion.h>

enum {
    MOST_ENTRIES = 130,
};

struct tally {
    unsigned seats[MOST_ENTRIES][GAME_MAX_PLAYERS];
    bool has_met[MOST_ENTRIES][MOST_ENTRIES];
};

static struct draw empty_draw(unsigned seats)
{
    return (struct draw){.tables = {.seats = seats}, .singles = {.seats = seats}};
}

static void free_draw(struct draw *draw)
{
    group_list_free(&draw->tables);
    group_list_free(&draw->singles);
}

static void count_groups(const struct group_list *list, unsigned rotations, struct tally *tally)
{
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t *group = group_list_at(list, i);
        for (unsigned seat = 0; seat < list->seats; seat++) {
            for (unsigned rotation = 0; rotation < rotations; rotation++)
                tally->seats[group[seat]][(seat + rotation) % list->seats]++;
            for (unsigned other = 0; other < seat; other++) {
                if (group[other] == group[seat])
                    cr_assert_fail("entry %u meets itself", group[seat]);
                tally->has_met[group[seat]][group[other]] = true;
                tally->has_met[group[other]][group[seat]] = true;
            }
        }
    }
}

static bool is_balanced(const struct draw *draws, size_t count, unsigned entries,
                        unsigned games_each)
{
    struct tally tally = {0};
    for (size_t i = 0; i < count; i++) {
        count_groups(&draws[i].tables, draws[i].tables.seats, &tally);
        count_groups(&draws[i].singles, 1, &tally);
    }
    bool has_one_size = draws[0].tables.seats == draws[count - 1].tables.seats;
    for (unsigned entry = 0; entry < entries; entry++) {
        unsigned games = 0;
        for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
            games += tally.seats[entry][seat];
        if (games != count * games_each && games != count * games_each + 1)
            return false;
        for (unsigned seat = 0; has_one_size && seat < draws[0].tables.seats; seat++) {
            if (tally.seats[entry][seat] - games / draws[0].tables.seats > 1)
                return false;
        }
    }
    return true;
}

Test(draw, games_and_seats_differ_by_at_most_one)
{
    struct prng prng = prng_seeded(1);
    for (unsigned seats = 2; seats <= 7; seats++) {
        for (unsigned entries = seats; entries <= 24; entries++) {
            for (unsigned games = 1; games <= 23; games++) {
                struct draw draws[] = {empty_draw(seats), empty_draw(seats), empty_draw(seats)};
                size_t count = 1 + (entries + games) % COUNT_OF(draws);
                draws_complete(draws, count, entries, games, &prng);
                cr_assert(is_balanced(draws, count, entries, games),
                          "%u entries, %u seats, %u games, %zu draws", entries, seats, games,
                          count);
                for (size_t i = 0; i < count; i++)
                    free_draw(&draws[i]);
            }
        }
    }
}

Test(draw, large_tables_and_tables_of_mixed_sizes_are_balanced)
{
    struct prng prng = prng_seeded(2);
    for (unsigned entries = GAME_MAX_PLAYERS; entries < MOST_ENTRIES; entries += 7) {
        for (unsigned games = 1; games < 80; games += 13) {
            struct draw draws[] = {empty_draw(GAME_MAX_PLAYERS), empty_draw(3)};
            size_t count = 1 + entries % 2;
            draws_complete(draws, count, entries, games, &prng);
            cr_assert(is_balanced(draws, count, entries, games), "%u entries, %u games", entries,
                      games);
            free_draw(&draws[0]);
            free_draw(&draws[1]);
        }
    }
}

Test(draw, the_balance_holds_as_entries_and_games_are_added)
{
    struct prng prng = prng_seeded(3);
    for (unsigned trial = 0; trial < 400; trial++) {
        unsigned seats = 2 + prng_below(&prng, 5);
        unsigned entries = seats + prng_below(&prng, 6);
        unsigned games = 1 + prng_below(&prng, 40);
        struct draw draws[] = {empty_draw(seats), empty_draw(seats)};
        for (unsigned change = 0; change < 5; change++) {
            group_list_free(&draws[0].singles);
            group_list_free(&draws[1].singles);
            draws_complete(draws, 2, entries, games, &prng);
            cr_assert(is_balanced(draws, 2, entries, games), "trial %u, change %u", trial, change);
            entries += prng_below(&prng, 3);
            games += prng_below(&prng, 2) * prng_below(&prng, 9);
        }
        free_draw(&draws[0]);
        free_draw(&draws[1]);
    }
}

static size_t count_kept(const struct group_list *before, const struct group_list *after)
{
    size_t kept = 0;
    for (size_t i = 0; i < before->count && kept < after->count; i++)
        kept += memcmp(group_list_at(before, i), group_list_at(after, kept),
                       before->seats * sizeof(uint32_t)) == 0;
    return kept;
}

Test(draw, a_late_entry_keeps_most_tables)
{
    struct prng prng = prng_seeded(4);
    struct draw draw = empty_draw(4);
    struct group_list before = {.seats = 4};
    draws_complete(&draw, 1, 60, 40, &prng);
    cr_assert_eq(draw.tables.count, 150);
    cr_assert_eq(draw.singles.count, 0);
    for (size_t i = 0; i < draw.tables.count; i++)
        group_list_add(&before, group_list_at(&draw.tables, i));

    draws_complete(&draw, 1, 61, 40, &prng);
    cr_assert(is_balanced(&draw, 1, 61, 40));
    cr_assert_geq(count_kept(&before, &draw.tables), 140);
    group_list_free(&before);
    free_draw(&draw);
}

Test(draw, an_entry_seldom_meets_an_opponent_twice)
{
    struct prng prng = prng_seeded(5);
    struct draw draw = empty_draw(4);
    struct tally tally = {0};
    draws_complete(&draw, 1, 60, 40, &prng);
    count_groups(&draw.tables, 4, &tally);
    for (unsigned entry = 0; entry < 60; entry++) {
        unsigned opponents = 0;
        for (unsigned other = 0; other < 60; other++)
            opponents += tally.has_met[entry][other];
        cr_assert_geq(opponents, 26, "of 30 places, entry %u met %u", entry, opponents);
    }
    free_draw(&draw);
}
