#include "common/base/prng.h"
#include "referee/tournament/pairings.h"

#include <criterion/criterion.h>

enum {
    MOST = 64,
};

static struct pairings pairings;
static struct format_place places[MOST];

static void clear(void)
{
    pairings_free(&pairings);
}

TestSuite(swiss, .fini = clear);
TestSuite(knockout, .fini = clear);

static void begin(const struct format *format, unsigned entries, unsigned seats, unsigned length,
                  uint64_t lot)
{
    clear();
    pairings = (struct pairings){
        .format = format,
        .entries = entries,
        .seats = seats,
        .games_in_set = seats,
        .sets = 1,
        .swiss_rounds = length,
        .lot = lot,
    };
}

/* Each gives an entry's rank in one game: the lower, the better. */
static unsigned by_seed(uint32_t entry)
{
    return entry;
}

static unsigned by_upset(uint32_t entry)
{
    return MOST - entry;
}

static unsigned all_level(uint32_t entry)
{
    return entry * 0;
}

static unsigned by_luck(uint32_t entry)
{
    static struct prng prng = {.state = 1};
    return entry / 8 + prng_below(&prng, 4);
}

static void play_open_games(unsigned (*rank_of)(uint32_t))
{
    for (struct pairing *table = pairings.items; table < pairings.items + pairings.count; table++) {
        while (!pairing_is_played(&pairings, table)) {
            unsigned ranks[GAME_MAX_PLAYERS];
            for (unsigned i = 0; i < table->size; i++)
                ranks[i] = rank_of(table->entries[i]);
            pairing_add_game(table, ranks);
        }
    }
    pairings.format->rank(&pairings, places);
}

static void play_out(unsigned (*rank_of)(uint32_t))
{
    while (pairings.format->extend(&pairings))
        play_open_games(rank_of);
    cr_assert_eq(pairings.rounds, pairings.format->count_rounds(&pairings));
    size_t tables = 0;
    for (size_t i = 0; i < pairings.count; i++)
        tables += pairings.items[i].size > 1;
    cr_assert_eq(tables, pairings.format->count_tables(&pairings));
}

struct history {
    uint64_t met[MOST]; /* a bit for each opponent */
    unsigned byes[MOST];
    unsigned repeats; /* in the last round that was read */
};

static struct history read_history(unsigned rounds)
{
    struct history history = {0};
    for (size_t index = 0; index < pairings.count && pairings.items[index].round <= rounds;
         index++) {
        const struct pairing *table = &pairings.items[index];
        history.byes[table->entries[0]] += table->size == 1;
        for (unsigned i = 0; i < table->size; i++) {
            for (unsigned j = 0; j < table->size; j++) {
                uint64_t bit = i == j ? 0 : UINT64_C(1) << table->entries[j];
                history.repeats += table->round == rounds && (history.met[table->entries[i]] & bit);
                history.met[table->entries[i]] |= bit;
            }
        }
    }
    return history;
}

/* By trying every way. */
static bool can_pair(const struct history *history, uint64_t left)
{
    if (!left)
        return true;
    unsigned first = (unsigned)__builtin_ctzll(left);
    left &= left - 1;
    for (uint64_t free = left & ~history->met[first]; free; free &= free - 1) {
        if (can_pair(history, left & ~(free & -free)))
            return true;
    }
    return false;
}

static bool can_avoid_repeats(unsigned round)
{
    struct history history = read_history(round - 1);
    uint64_t all = (UINT64_C(1) << pairings.entries) - 1;
    for (unsigned bye = 0; pairings.entries % 2 && bye < pairings.entries; bye++) {
        if (history.byes[bye] == 0 && can_pair(&history, all & ~(UINT64_C(1) << bye)))
            return true;
    }
    return pairings.entries % 2 == 0 && can_pair(&history, all);
}

Test(swiss, nobody_meets_twice_while_that_can_be_avoided)
{
    unsigned unavoidable = 0;
    for (unsigned entries = 4; entries <= 16; entries++) {
        for (uint64_t lot = 0; lot < 12; lot++) {
            begin(&swiss_format, entries, 2, entries - 1 + entries % 2, lot * 100);
            play_out(by_luck);
            for (unsigned round = 1; round <= pairings.rounds; round++) {
                bool has_repeat = read_history(round).repeats > 0;
                cr_assert_neq(has_repeat, can_avoid_repeats(round), "%u entries, round %u", entries,
                              round);
                unavoidable += has_repeat;
            }
        }
    }
    cr_assert_gt(unavoidable, 0);
}

Test(swiss, equal_scores_meet)
{
    static const unsigned designs[][3] = {{32, 2, 5}, {27, 3, 3}, {64, 4, 3}};
    for (size_t design = 0; design < COUNT_OF(designs); design++) {
        begin(&swiss_format, designs[design][0], designs[design][1], designs[design][2], 5);
        memset(places, 0, sizeof places);
        for (size_t seen = 0; swiss_format.extend(&pairings); play_open_games(by_seed)) {
            unsigned mixed = 0;
            for (; seen < pairings.count; seen++) {
                const struct pairing *table = &pairings.items[seen];
                mixed += places[table->entries[0]].score != places[table->entries[1]].score;
            }
            cr_assert(mixed == 0 || pairings.rounds > 3, "round %u", pairings.rounds);
            cr_assert_eq(read_history(pairings.rounds).repeats, 0);
        }
        cr_assert_eq(places[0].place, 1);
    }
}

Test(swiss, everybody_is_in_each_round_once_and_byes_go_round)
{
    for (unsigned seats = 2; seats <= 5; seats++) {
        begin(&swiss_format, 11, seats, 12, seats);
        play_out(by_luck);
        unsigned turns[11] = {0};
        for (size_t index = 0; index < pairings.count; index++) {
            const struct pairing *table = &pairings.items[index];
            for (unsigned i = 0; i < table->size; i++)
                cr_assert_eq(++turns[table->entries[i]], table->round);
        }
        for (unsigned round = 1; round <= 12; round++) {
            struct history history = read_history(round);
            unsigned fewest = round * (11 % seats) / 11;
            for (unsigned entry = 0; entry < 11; entry++)
                cr_assert(history.byes[entry] == fewest || history.byes[entry] == fewest + 1);
        }
    }
}

Test(swiss, buchholz_breaks_ties_and_a_bye_is_a_win)
{
    static const uint32_t tables[][2] = {{0, 1}, {2, 3}, {4}, {0, 2}, {1, 4}, {3}};
    begin(&swiss_format, 5, 2, 2, 0);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        pairings.rounds = 1 + (unsigned)i / 3;
        pairings_add(&pairings, tables[i], i % 3 == 2 ? 1 : 2, i % 3 != 2);
    }
    play_open_games(by_seed);
    static const struct format_place expected[] = {
        {1, 8, 8}, {2, 4, 12}, {2, 4, 12}, {4, 4, 8}, {4, 4, 8},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_assert(places[i].place == expected[i].place && places[i].score == expected[i].score &&
                      places[i].buchholz == expected[i].buchholz,
                  "entry %zu", i);
}

static void expect_bracket(const char *expected)
{
    struct buffer text = {0};
    for (size_t index = 0; index < pairings.count; index++) {
        const struct pairing *table = &pairings.items[index];
        if (index > 0)
            buffer_append_text(&text, table->round > table[-1].round ? " / " : " ");
        for (unsigned i = 0; i < table->size; i++)
            buffer_printf(&text, "%s%u", i ? "-" : "", table->entries[i] + 1);
    }
    cr_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

/* A stored tournament is paired again when it resumes, so these may never change. */
Test(swiss, the_pairings_are_pinned)
{
    begin(&swiss_format, 7, 2, 4, 2026);
    play_out(by_seed);
    expect_bracket("4-2 3-6 5-1 7 / 7-3 1-2 6-5 4 / 1-3 2-7 4-5 6 / 3-2 1-4 7-6 5");
}

Test(knockout, the_top_seeds_get_the_byes_and_meet_last)
{
    begin(&knockout_format, 6, 2, 1, 0);
    play_out(by_seed);
    expect_bracket("1 2 3-6 4-5 / 1-4 2-3 / 1-2");
    static const unsigned expected[] = {1, 2, 3, 3, 5, 5};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_assert_eq(places[i].place, expected[i]);
}

Test(knockout, a_winner_takes_over_the_position_of_the_seed_that_it_beat)
{
    begin(&knockout_format, 8, 2, 1, 0);
    play_out(by_upset);
    expect_bracket("1-8 2-7 3-6 4-5 / 8-5 7-6 / 8-7");
}

Test(knockout, a_tie_plays_on_and_then_goes_to_the_higher_seed)
{
    begin(&knockout_format, 2, 2, 1, 0);
    play_out(all_level);
    cr_assert_eq(pairings.items[0].games_played, 2 * (1 + KNOCKOUT_MOST_TIE_BREAKS));
    cr_assert_eq(knockout_winner(&pairings, &pairings.items[0]), 0);

    begin(&knockout_format, 2, 2, 1, 0);
    knockout_format.extend(&pairings);
    play_open_games(all_level);
    cr_assert(places[0].place == 1 && places[1].place == 1);
    play_out(by_upset);
    cr_assert(pairings.items[0].games_played == 4 && places[1].place == 1 && places[0].place == 2);
}

Test(knockout, runners_up_fill_a_short_final)
{
    begin(&knockout_format, 8, 4, 1, 0);
    play_out(by_seed);
    expect_bracket("1-4-5-8 2-3-6-7 / 1-2-4-3");
    cr_assert(places[2].place == 3 && places[3].place == 4 && places[4].place == 5);
}

Test(knockout, any_number_of_entries_gives_full_tables_and_one_winner)
{
    for (unsigned seats = 2; seats <= 6; seats++) {
        for (unsigned entries = seats; entries <= MOST; entries++) {
            begin(&knockout_format, entries, seats, 1, 0);
            play_out(by_upset);
            unsigned winners = 0;
            for (unsigned entry = 0; entry < entries; entry++)
                winners += places[entry].place == 1;
            cr_assert(winners == 1 && places[entries - 1].place == 1);
            for (size_t i = 0; i < pairings.count; i++)
                cr_assert(pairings.items[i].size == seats || pairings.items[i].size == 1);
        }
    }
}
