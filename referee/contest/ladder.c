#include "referee/contest/ladder.h"

#include "common/base/prng.h"
#include "referee/ratings/ratings.h"

#include <stdlib.h>

/* What a game between equals teaches, which is the most that one can. */
#define BEST_INFORMATION 0.25
/* Within about 150 Elo. */
#define NEAR_CHANCE 0.2
#define LEAST_CROWDING 0.03

enum {
    SETTLING_SWEEPS = 30,
    /* Each so many games against one opponent halve its appeal, since styles may not be transitive.
     */
    GAMES_TO_HALVE = 8,
};

struct pair {
    uint16_t games;
    uint16_t half_points; /* of the entry whose row it is in */
    uint16_t repeats;     /* in a row */
};

struct slot {
    bool is_playing;
    int busy;
    unsigned games;
    unsigned handicap;
    double weight; /* e to its strength */
    double information;
    double crowding;    /* where many are near, the same error costs more places */
    struct pair *pairs; /* one for each slot */
};

struct ladder {
    unsigned seats;
    unsigned games_in_set;
    struct slot *slots;
    uint32_t count;
    bool is_restoring;
};

struct ladder *ladder_new(unsigned seats, unsigned games_in_set)
{
    struct ladder *ladder = alloc_zeroed(1, sizeof *ladder);
    ladder->seats = seats;
    ladder->games_in_set = games_in_set;
    return ladder;
}

void ladder_free(struct ladder *ladder)
{
    for (uint32_t i = 0; ladder && i < ladder->count; i++)
        free(ladder->slots[i].pairs);
    free(ladder ? ladder->slots : NULL);
    free(ladder);
}

static void make_room(struct ladder *ladder, uint32_t entry)
{
    uint32_t before = ladder->count;
    if (entry < before)
        return;
    ladder->count = entry + 1 + entry / 8;
    ladder->slots = alloc_resize(ladder->slots, ladder->count, sizeof *ladder->slots);
    for (uint32_t i = 0; i < ladder->count; i++) {
        struct pair *pairs = alloc_zeroed(ladder->count, sizeof *pairs);
        if (i < before) {
            memcpy(pairs, ladder->slots[i].pairs, before * sizeof *pairs);
            free(ladder->slots[i].pairs);
        } else {
            ladder->slots[i] = (struct slot){.weight = 1};
        }
        ladder->slots[i].pairs = pairs;
    }
}

/* One step of Newton's method for this entry alone. A game of many seats counts as its pairs. */
static void estimate(struct ladder *ladder, struct slot *own)
{
    double chance = own->weight / (1 + own->weight);
    double gradient = RATINGS_PRIOR_DRAWS * (0.5 - chance);
    own->information = RATINGS_PRIOR_DRAWS * chance * (1 - chance);
    unsigned meetings = 0;
    unsigned neighbours = 0;
    for (uint32_t other = 0; other < ladder->count; other++) {
        struct pair pair = own->pairs[other];
        chance = own->weight / (own->weight + ladder->slots[other].weight);
        neighbours += ladder->slots[other].is_playing && fabs(chance - 0.5) < NEAR_CHANCE;
        gradient += (pair.half_points / 2.0 - pair.games * chance) / (ladder->seats - 1);
        own->information += pair.games * chance * (1 - chance) / (ladder->seats - 1);
        meetings += pair.games;
    }
    own->crowding = LEAST_CROWDING + (double)neighbours / ladder->count;
    own->games = meetings / (ladder->seats - 1);
    own->weight *= exp(fmax(-1, fmin(1, gradient / own->information)));
}

void ladder_reset(struct ladder *ladder, uint32_t entry, bool is_playing)
{
    make_room(ladder, entry);
    struct slot *own = &ladder->slots[entry];
    for (uint32_t other = 0; other < ladder->count; other++) {
        bool has_met = own->pairs[other].games > 0;
        own->pairs[other] = ladder->slots[other].pairs[entry] = (struct pair){0};
        if (has_met)
            estimate(ladder, &ladder->slots[other]);
    }
    *own = (struct slot){
        .is_playing = is_playing, .busy = own->busy, .weight = 1, .pairs = own->pairs};
    estimate(ladder, own);
}

void ladder_set_playing(struct ladder *ladder, uint32_t entry, bool is_playing)
{
    ladder->slots[entry].is_playing = is_playing;
}

void ladder_set_handicap(struct ladder *ladder, uint32_t entry, unsigned games)
{
    ladder->slots[entry].handicap = games;
}

void ladder_add_game(struct ladder *ladder, const uint32_t *entries, const unsigned *ranks,
                     bool is_repeat)
{
    bool is_new = !is_repeat;
    for (unsigned own = 0; own < ladder->seats; own++) {
        for (unsigned other = 0; other < ladder->seats; other++) {
            struct pair *pair = &ladder->slots[entries[own]].pairs[entries[other]];
            if (other == own || pair->games >= UINT16_MAX / 2)
                continue;
            pair->repeats = is_new ? 0 : pair->repeats + 1;
            pair->games += is_new;
            if (is_new)
                pair->half_points += (ranks[own] <= ranks[other]) + (ranks[own] < ranks[other]);
        }
    }
    for (unsigned seat = 0; is_new && !ladder->is_restoring && seat < ladder->seats; seat++)
        estimate(ladder, &ladder->slots[entries[seat]]);
}

void ladder_begin_restoring(struct ladder *ladder)
{
    ladder->is_restoring = true;
}

void ladder_settle(struct ladder *ladder)
{
    ladder->is_restoring = false;
    for (unsigned sweep = 0; sweep < SETTLING_SWEEPS; sweep++) {
        for (uint32_t entry = 0; entry < ladder->count; entry++)
            estimate(ladder, &ladder->slots[entry]);
    }
}

void ladder_add_busy(struct ladder *ladder, const uint32_t *table, int change)
{
    for (unsigned seat = 0; seat < ladder->seats; seat++)
        ladder->slots[table[seat]].busy += change;
}

/* Its games in progress are taken to teach as much as they can. */
static double error_of(const struct ladder *ladder, const struct slot *slot)
{
    return 1 / sqrt(slot->information + slot->busy * BEST_INFORMATION * ladder->games_in_set);
}

/* It falls with the games too, since an entry that beats all others is never known well. */
static double need_of(const struct ladder *ladder, const struct slot *slot)
{
    unsigned games = slot->games + (unsigned)slot->busy * ladder->games_in_set;
    double error = error_of(ladder, slot);
    if (!slot->is_playing || games >= LADDER_MOST_GAMES ||
        error * RATINGS_ELO_PER_UNIT <= LADDER_SETTLED_ELO)
        return 0;
    games += slot->handicap;
    return (games == 0 ? 1 : slot->crowding) * error / (1 + games);
}

/* What a game would teach about both. 0 once a whole set between them has only been repeated. */
static double value_of(const struct ladder *ladder, uint32_t entry, uint32_t opponent)
{
    const struct slot *own = &ladder->slots[entry];
    const struct slot *other = &ladder->slots[opponent];
    struct pair pair = own->pairs[opponent];
    if (pair.repeats >= ladder->games_in_set)
        return 0;
    double chance = own->weight / (own->weight + other->weight);
    double need = need_of(ladder, own) + need_of(ladder, other);
    return chance * (1 - chance) * need / (1 + (double)pair.games / GAMES_TO_HALVE);
}

/* Enough noise to break ties, so that newcomers do not all meet the same opponent. */
static double by_lot(double value, struct prng *prng)
{
    return value * (1 + prng_below(prng, 1024) / 10240.0);
}

static bool is_seated(const uint32_t *table, unsigned seated, uint32_t entry)
{
    for (unsigned seat = 0; seat < seated; seat++) {
        if (table[seat] == entry)
            return true;
    }
    return false;
}

/* Around table[0]. False if there are too few entries, or none that it could learn from. */
static bool fill_table(const struct ladder *ladder, struct prng *prng, uint32_t *table)
{
    for (unsigned seated = 1; seated < ladder->seats; seated++) {
        double best = -1;
        for (uint32_t other = 0; other < ladder->count; other++) {
            if (!ladder->slots[other].is_playing || is_seated(table, seated, other))
                continue;
            double value = by_lot(value_of(ladder, table[0], other), prng);
            if (value > best) {
                best = value;
                table[seated] = other;
            }
        }
        if (best < 0 || (best == 0 && seated == 1))
            return false;
    }
    return true;
}

struct candidate {
    double need;
    uint32_t entry;
};

static int compare_needs(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->need != b->need)
        return a->need > b->need ? -1 : 1;
    return a->entry < b->entry ? -1 : 1;
}

bool ladder_choose(const struct ladder *ladder, uint64_t lot,
                   uint32_t table[static GAME_MAX_PLAYERS])
{
    if (ladder->count == 0)
        return false;
    struct prng prng = prng_seeded(lot);
    struct candidate *candidates = alloc_zeroed(ladder->count, sizeof *candidates);
    for (uint32_t entry = 0; entry < ladder->count; entry++)
        candidates[entry] =
            (struct candidate){by_lot(need_of(ladder, &ladder->slots[entry]), &prng), entry};
    qsort(candidates, ladder->count, sizeof *candidates, compare_needs);
    bool is_chosen = false;
    for (uint32_t i = 0; !is_chosen && i < ladder->count && candidates[i].need > 0; i++) {
        table[0] = candidates[i].entry;
        is_chosen = fill_table(ladder, &prng, table);
    }
    free(candidates);
    return is_chosen;
}
