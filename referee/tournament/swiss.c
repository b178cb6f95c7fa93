/*
 * Swiss pairing at any table size. The entries are put in the order of the standings, and cut into
 * tables, with the byes at the end. Entries then change places for as long as that lowers the cost,
 * in which one repeated meeting outweighs any difference in scores.
 */
#include "common/base/prng.h"
#include "referee/tournament/pairings.h"

#include <stdlib.h>

#define REPEAT_COST (INT64_C(1) << 42)

enum {
    /* Far more than it takes to find a round without repeats, where there is one. */
    MOST_FORCED_SWAPS = 3000,
};

struct candidate {
    uint32_t entry;
    struct format_place standing;
    uint64_t lot;
    unsigned byes;
    int64_t score_group; /* 0 for the lowest score */
};

struct round {
    unsigned entries;
    unsigned seats;
    unsigned seated;         /* the places from here on are byes */
    struct candidate *order; /* by place */
    uint16_t *meetings;      /* for each two entries */
    struct prng prng;
};

static void add_up(const struct pairings *pairings, struct format_place *places)
{
    unsigned opponents = pairings->seats - 1;
    const struct pairing *end = pairings->items + pairings->count;
    memset(places, 0, pairings->entries * sizeof *places);
    for (const struct pairing *table = pairings->items; table < end; table++) {
        for (unsigned i = 0; i < table->size; i++)
            places[table->entries[i]].score +=
                table->size > 1 ? table->half_points[i] : 2 * opponents * pairings->games_in_set;
    }
    /* As in chess, a bye counts as a meeting with opponents of the entry's own score. */
    for (const struct pairing *table = pairings->items; table < end; table++) {
        for (unsigned i = 0; i < table->size; i++) {
            for (unsigned step = 1; step <= opponents; step++)
                places[table->entries[i]].buchholz +=
                    places[table->entries[(i + step) % table->size]].score;
        }
    }
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* Below 0 if `a` is placed better. */
static int compare_standings(const struct format_place *a, const struct format_place *b)
{
    int order = compare_numbers(b->score, a->score);
    return order != 0 ? order : compare_numbers(b->buchholz, a->buchholz);
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    int order = compare_standings(&a->standing, &b->standing);
    return order != 0 ? order : compare_numbers(a->lot, b->lot);
}

static void rank(const struct pairings *pairings, struct format_place *places)
{
    add_up(pairings, places);
    for (unsigned own = 0; own < pairings->entries; own++) {
        places[own].place = 1;
        for (unsigned other = 0; other < pairings->entries; other++)
            places[own].place += compare_standings(&places[other], &places[own]) < 0;
    }
}

static void list_candidates(const struct pairings *pairings, struct round *round)
{
    struct format_place *places = alloc_zeroed(round->entries, sizeof *places);
    add_up(pairings, places);
    for (uint32_t entry = 0; entry < round->entries; entry++)
        round->order[entry] = (struct candidate){
            .entry = entry, .standing = places[entry], .lot = prng_next(&round->prng)};
    free(places);
    for (size_t index = 0; index < pairings->count; index++) {
        const struct pairing *table = &pairings->items[index];
        round->order[table->entries[0]].byes += table->size == 1;
        for (unsigned i = 0; i < table->size; i++) {
            for (unsigned j = 0; j < table->size; j++)
                round->meetings[(size_t)table->entries[i] * round->entries + table->entries[j]]++;
        }
    }
    qsort(round->order, round->entries, sizeof *round->order, compare_candidates);
    for (unsigned place = round->entries - 1; place-- > 0;) {
        const struct candidate *below = &round->order[place + 1];
        round->order[place].score_group =
            below->score_group + (round->order[place].standing.score > below->standing.score);
    }
}

static void swap(struct round *round, unsigned one, unsigned other)
{
    struct candidate kept = round->order[one];
    round->order[one] = round->order[other];
    round->order[other] = kept;
}

/* Each goes to the lowest of those that have had the fewest. */
static void give_byes(struct round *round)
{
    for (unsigned end = round->entries; end > round->seated; end--) {
        unsigned chosen = end - 1;
        for (unsigned place = chosen; place-- > 0;) {
            if (round->order[place].byes < round->order[chosen].byes)
                chosen = place;
        }
        for (; chosen < end - 1; chosen++)
            swap(round, chosen, chosen + 1);
    }
}

/* Of the entry in this place against the others at its table. A bye is like the lowest scores. */
static int64_t cost_at(const struct round *round, unsigned place)
{
    const struct candidate *own = &round->order[place];
    if (place >= round->seated)
        return round->seats * own->score_group * own->score_group;
    int64_t cost = 0;
    unsigned first = place - place % round->seats;
    for (const struct candidate *other = &round->order[first];
         other < &round->order[first + round->seats]; other++) {
        int64_t gap = own->score_group - other->score_group;
        uint16_t met = round->meetings[(size_t)own->entry * round->entries + other->entry];
        cost += other == own ? 0 : met * REPEAT_COST + gap * gap;
    }
    return cost;
}

static bool may_swap(const struct round *round, unsigned one, unsigned other)
{
    bool moves_a_bye = one >= round->seated || other >= round->seated;
    return one / round->seats != other / round->seats &&
           (!moves_a_bye || round->order[one].byes == round->order[other].byes);
}

static int64_t cost_of_swap(struct round *round, unsigned one, unsigned other)
{
    int64_t before = cost_at(round, one) + cost_at(round, other);
    swap(round, one, other);
    int64_t after = cost_at(round, one) + cost_at(round, other);
    swap(round, one, other);
    return after - before;
}

/* Makes the best swap for each entry in turn, until none helps. */
static void improve(struct round *round)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (unsigned one = 0; one < round->entries; one++) {
            unsigned best = one;
            int64_t lowest = 0;
            bool can_gain = cost_at(round, one) > 0;
            for (unsigned other = 0; can_gain && other < round->entries; other++) {
                int64_t cost = may_swap(round, one, other) ? cost_of_swap(round, one, other) : 0;
                if (cost < lowest) {
                    lowest = cost;
                    best = other;
                }
            }
            swap(round, one, best);
            has_changed |= best != one;
        }
    }
}

/* Also sets *repeater to the place of one entry that has a repeat, by lot. */
static int64_t count_repeats(struct round *round, unsigned *repeater)
{
    int64_t repeats = 0;
    uint32_t seen = 0;
    for (unsigned place = 0; place < round->seated; place++) {
        int64_t own = cost_at(round, place) / REPEAT_COST;
        repeats += own;
        if (own > 0 && prng_below(&round->prng, ++seen) == 0)
            *repeater = place;
    }
    return repeats;
}

/* By lot, among those whom the entry in place `one` would have met least. */
static unsigned choose_new_place(struct round *round, unsigned one)
{
    unsigned chosen = one;
    int64_t fewest = INT64_MAX;
    uint32_t seen = 0;
    for (unsigned other = 0; other < round->entries; other++) {
        if (!may_swap(round, one, other))
            continue;
        swap(round, one, other);
        int64_t repeats = cost_at(round, other) / REPEAT_COST;
        swap(round, one, other);
        seen = repeats < fewest ? 0 : seen;
        fewest = repeats < fewest ? repeats : fewest;
        if (repeats == fewest && prng_below(&round->prng, ++seen) == 0)
            chosen = other;
    }
    return chosen;
}

/* Some repeats go only by a chain of swaps, of which none helps by itself. */
static void remove_repeats(struct round *round)
{
    size_t size = round->entries * sizeof *round->order;
    AUTO_FREE struct candidate *best = alloc_zeroed(1, size);
    int64_t fewest = INT64_MAX;
    for (unsigned swaps = 0; swaps < MOST_FORCED_SWAPS && fewest > 0; swaps++) {
        unsigned repeater = 0;
        int64_t repeats = count_repeats(round, &repeater);
        if (repeats < fewest) {
            fewest = repeats;
            memcpy(best, round->order, size);
        }
        swap(round, repeater, choose_new_place(round, repeater));
    }
    memcpy(round->order, best, size);
}

static bool extend(struct pairings *pairings)
{
    if (pairings->rounds >= pairings->swiss_rounds)
        return false;
    unsigned entries = pairings->entries;
    struct round round = {
        .entries = entries,
        .seats = pairings->seats,
        .seated = entries - entries % pairings->seats,
        .order = alloc_zeroed(entries, sizeof *round.order),
        .meetings = alloc_zeroed((size_t)entries * entries, sizeof *round.meetings),
        .prng = prng_seeded(pairings->lot + pairings->rounds),
    };
    list_candidates(pairings, &round);
    give_byes(&round);
    improve(&round);
    remove_repeats(&round);
    improve(&round);

    pairings->rounds++;
    for (unsigned place = 0; place < entries;) {
        uint32_t table[GAME_MAX_PLAYERS];
        unsigned size = place < round.seated ? round.seats : 1;
        for (unsigned i = 0; i < size; i++)
            table[i] = round.order[place++].entry;
        pairings_add(pairings, table, size, size > 1 ? pairings->sets : 0);
    }
    free(round.order);
    free(round.meetings);
    return true;
}

static unsigned count_rounds(const struct pairings *pairings)
{
    return pairings->swiss_rounds;
}

static size_t count_tables(const struct pairings *pairings)
{
    return (size_t)pairings->swiss_rounds * (pairings->entries / pairings->seats);
}

const struct format swiss_format = {"swiss", extend, rank, count_rounds, count_tables};
