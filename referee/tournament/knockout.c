/*
 * A knockout on a fixed bracket. A round lists its byes and then its tables, each in the order of
 * the seeds that would be expected to come out of them. So a winner takes over the best position at
 * its table, and the top seeds meet last.
 */
#include "referee/tournament/pairings.h"

/* How many others at the table finish above it: by points, and then by seed. */
static unsigned count_above(const struct pairing *table, unsigned own)
{
    unsigned above = 0;
    for (unsigned other = 0; other < table->size; other++) {
        bool is_level = table->half_points[other] == table->half_points[own];
        above += is_level ? table->entries[other] < table->entries[own]
                          : table->half_points[other] > table->half_points[own];
    }
    return above;
}

static unsigned find_finisher(const struct pairing *table, unsigned above)
{
    unsigned index = 0;
    while (count_above(table, index) != above)
        index++;
    return index;
}

bool knockout_is_level(const struct pairing *table)
{
    return table->size > 1 && table->half_points[find_finisher(table, 0)] ==
                                  table->half_points[find_finisher(table, 1)];
}

static bool needs_tie_break(const struct pairings *pairings, const struct pairing *table)
{
    return knockout_is_level(table) && table->sets < pairings->sets + KNOCKOUT_MOST_TIE_BREAKS;
}

uint32_t knockout_winner(const struct pairings *pairings, const struct pairing *pairing)
{
    if (!pairing_is_played(pairings, pairing) || needs_tie_break(pairings, pairing))
        return UINT32_MAX;
    return pairing->entries[find_finisher(pairing, 0)];
}

/* Just enough to leave a power of the table's size, so that only the first round needs byes. */
static unsigned tables_in_round(unsigned left, unsigned seats)
{
    unsigned power = 1;
    while (power * seats < left)
        power *= seats;
    unsigned needed = (left - power + seats - 2) / (seats - 1);
    return left < seats ? 1 : needed < left / seats ? needed : left / seats;
}

static unsigned count_rounds(const struct pairings *pairings)
{
    unsigned rounds = 1;
    for (unsigned left = pairings->entries; left > pairings->seats; rounds++)
        left -= tables_in_round(left, pairings->seats) * (pairings->seats - 1);
    return rounds;
}

/* Each puts all but one entry out. */
static size_t count_tables(const struct pairings *pairings)
{
    return (pairings->entries + pairings->seats - 3) / (pairings->seats - 1);
}

static size_t find_last_round(const struct pairings *pairings)
{
    size_t first = pairings->count;
    while (first > 0 && pairings->items[first - 1].round == pairings->rounds)
        first--;
    return first;
}

/* Those who go on. Runners-up fill a final that would be short, from the top seeds' tables first.
 */
static unsigned list_survivors(const struct pairings *pairings, uint32_t *left)
{
    unsigned count = 0;
    for (; pairings->rounds == 0 && count < pairings->entries; count++)
        left[count] = count;
    for (unsigned above = 0; count < pairings->seats; above++) {
        for (size_t i = find_last_round(pairings); i < pairings->count; i++) {
            const struct pairing *table = &pairings->items[i];
            if (above == 0 || (above < table->size && count < pairings->seats))
                left[count++] = table->entries[find_finisher(table, above)];
        }
    }
    return count;
}

static void add_round(struct pairings *pairings)
{
    AUTO_FREE uint32_t *left = alloc_zeroed(pairings->entries, sizeof *left);
    unsigned count = list_survivors(pairings, left);
    unsigned tables = tables_in_round(count, pairings->seats);
    unsigned byes = count - tables * pairings->seats;
    pairings->rounds++;
    for (unsigned i = 0; i < byes; i++)
        pairings_add(pairings, &left[i], 1, 0);
    for (unsigned table = 0; table < tables; table++) {
        uint32_t entries[GAME_MAX_PLAYERS];
        /* To and fro across the tables, which evens out their strength. */
        for (unsigned seat = 0; seat < pairings->seats; seat++)
            entries[seat] = left[byes + seat * tables + (seat % 2 ? tables - 1 - table : table)];
        pairings_add(pairings, entries, pairings->seats, pairings->sets);
    }
}

static bool extend(struct pairings *pairings)
{
    bool has_tie = false;
    for (size_t i = find_last_round(pairings); i < pairings->count; i++) {
        if (needs_tie_break(pairings, &pairings->items[i])) {
            pairings->items[i].sets++;
            has_tie = true;
        }
    }
    if (has_tie || pairings->rounds == count_rounds(pairings))
        return has_tie;
    add_round(pairings);
    return true;
}

/* Those who go out in one round share a place. The final's table is placed in order. */
static void rank(const struct pairings *pairings, struct format_place *places)
{
    unsigned last_round = count_rounds(pairings);
    AUTO_FREE unsigned *reached = alloc_zeroed(pairings->entries, sizeof *reached);
    for (size_t index = 0; index < pairings->count; index++) {
        const struct pairing *table = &pairings->items[index];
        uint32_t winner = knockout_winner(pairings, table);
        for (unsigned i = 0; i < table->size; i++) {
            bool is_in = winner == UINT32_MAX || winner == table->entries[i];
            unsigned beaten = table->round == last_round ? table->size - count_above(table, i) : 0;
            reached[table->entries[i]] = is_in ? UINT32_MAX : table->round + beaten;
        }
    }
    for (unsigned own = 0; own < pairings->entries; own++) {
        places[own] = (struct format_place){.place = 1};
        for (unsigned other = 0; other < pairings->entries; other++)
            places[own].place += reached[other] > reached[own];
    }
}

const struct format knockout_format = {"knockout", extend, rank, count_rounds, count_tables};
