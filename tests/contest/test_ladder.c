#include "referee/contest/ladder.h"

#include <criterion/criterion.h>

enum {
    ENTRIES = 12,
};

static struct ladder *ladder;
static uint64_t lot;
static unsigned games[ENTRIES];
static uint32_t table[GAME_MAX_PLAYERS];
static bool has_met[ENTRIES][ENTRIES];

static void clear(void)
{
    ladder_free(ladder);
}

TestSuite(ladder, .fini = clear);

static void begin(unsigned entries, unsigned seats)
{
    ladder = ladder_new(seats, seats);
    for (uint32_t entry = 0; entry < entries; entry++)
        ladder_reset(ladder, entry, true);
}

/* The lower entry wins, unless the two are within `level` of each other. Returns what counted. */
static unsigned play_chosen(unsigned seats, unsigned level, bool is_deterministic)
{
    bool is_repeat = is_deterministic && has_met[table[0]][table[1]];
    has_met[table[0]][table[1]] = has_met[table[1]][table[0]] = true;
    for (unsigned rotation = 0; rotation < seats; rotation++) {
        uint32_t entries[GAME_MAX_PLAYERS];
        unsigned ranks[GAME_MAX_PLAYERS];
        for (unsigned seat = 0; seat < seats; seat++) {
            entries[seat] = table[(seat + rotation) % seats];
            ranks[seat] = entries[seat] / level;
            games[entries[seat]]++;
        }
        ladder_add_game(ladder, entries, ranks, is_repeat);
    }
    return is_repeat ? 0 : seats;
}

static unsigned play_until_it_rests(unsigned seats, unsigned level, bool is_deterministic)
{
    unsigned counted = 0;
    for (unsigned tables = 0; ladder_choose(ladder, ++lot, table); tables++) {
        cr_assert_lt(tables, ENTRIES * LADDER_MOST_GAMES);
        counted += play_chosen(seats, level, is_deterministic);
    }
    return counted;
}

Test(ladder, it_waits_for_enough_entries)
{
    begin(3, 3);
    ladder_reset(ladder, 1, false);
    cr_assert_not(ladder_choose(ladder, 1, table));
    ladder_reset(ladder, 7, true);
    cr_assert(ladder_choose(ladder, 1, table));
    cr_assert_eq(1U << table[0] | 1U << table[1] | 1U << table[2], 1U << 0 | 1U << 2 | 1U << 7);
}

Test(ladder, a_repeated_game_does_not_count_and_ends_that_pairing)
{
    begin(4, 2);
    cr_assert_eq(play_until_it_rests(2, 1, true), 4 * 3);
    cr_assert_eq(games[0], 3 * 2 * 2);
}

Test(ladder, it_rests_once_all_are_known_and_then_a_new_version_comes_first)
{
    begin(ENTRIES, 2);
    play_until_it_rests(2, ENTRIES, false);
    for (unsigned entry = 0; entry < ENTRIES; entry++)
        cr_assert(games[entry] >= 300 && games[entry] < LADDER_MOST_GAMES, "%u", games[entry]);
    ladder_reset(ladder, 5, true);
    for (unsigned tables = 0; tables < 20; tables++) {
        cr_assert(ladder_choose(ladder, ++lot, table) && table[0] == 5);
        play_chosen(2, ENTRIES, false);
    }
}

Test(ladder, equals_meet_most)
{
    begin(ENTRIES, 2);
    unsigned among_equals = 0;
    for (unsigned tables = 0; tables < 400; tables++) {
        cr_assert(ladder_choose(ladder, ++lot, table));
        play_chosen(2, 4, false);
        among_equals += table[0] / 4 == table[1] / 4;
    }
    cr_assert_gt(among_equals, 280); /* by lot it would be 109 */
}

Test(ladder, free_jobs_go_to_different_entries)
{
    begin(ENTRIES, 4);
    unsigned seated = 0;
    for (unsigned job = 0; job < 3; job++) {
        cr_assert(ladder_choose(ladder, job, table));
        ladder_add_busy(ladder, table, 1);
        for (unsigned seat = 0; seat < 4; seat++)
            seated |= 1U << table[seat];
    }
    cr_assert_eq(seated, (1U << ENTRIES) - 1);
}
