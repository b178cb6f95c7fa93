#include "client/bots/goats/expert_features.h"

#include <math.h>

enum {
    LONGEST_HORIZON = 27, /* the three smallest piles hold fewer tokens at the start */
};

/* What is worked out once for all the seats. */
struct table {
    const struct goats_state *state;
    unsigned count;                    /* of the seats that still play */
    unsigned seats[GOATS_MAX_PLAYERS]; /* those seats: the arrays below follow this order */
    unsigned mover;                    /* an index into `seats` */
    int points[GOATS_MAX_PLAYERS];
    /* A bit for each seat whose goat is this many steps below the top. */
    uint8_t at_gap[GOATS_MOUNTAINS][GOATS_RIVAL_GAPS];
    unsigned horizon;
};

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static void add(struct goats_features *features, unsigned index, float amount)
{
    features->indexes[features->count] = (uint16_t)index;
    features->amounts[features->count++] = amount;
}

static unsigned three_smallest_piles(const struct goats_state *state)
{
    unsigned smallest[GOATS_EMPTY_PILES_TO_END] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        unsigned pile = state->piles[mountain];
        for (unsigned i = 0; i < GOATS_EMPTY_PILES_TO_END; i++) {
            unsigned smaller = least(pile, smallest[i]);
            pile += smallest[i] - smaller;
            smallest[i] = smaller;
        }
    }
    return smallest[0] + smallest[1] + smallest[2];
}

/* How far off the end is, in tokens, of which a turn takes about one. 0 in the last round. */
static unsigned horizon_of(const struct goats_state *state, unsigned seats)
{
    if (state->bonuses_left == 0)
        return 0;
    unsigned turns_left = (state->max_rounds - state->progress.round) * seats;
    return least(least(three_smallest_piles(state), turns_left), LONGEST_HORIZON);
}

static void survey(const struct goats_state *state, struct table *table)
{
    *table = (struct table){.state = state};
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (game_has_forfeited(state, seat))
            continue;
        const struct goats_player *player = &state->players[seat];
        if (seat == state->progress.seat)
            table->mover = table->count;
        for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
            unsigned gap = goats_heights[mountain] - player->steps[mountain];
            table->at_gap[mountain][least(gap, GOATS_RIVAL_GAPS - 1)] |= 1U << table->count;
        }
        table->points[table->count] = (int)goats_points(player);
        table->seats[table->count++] = seat;
    }
    table->horizon = horizon_of(state, table->count);
}

/* A bit for each mountain that the next bonus needs a token from. 0 if it is out of reach. */
static unsigned mountains_for_set(const struct goats_state *state,
                                  const struct goats_player *player)
{
    if (state->bonuses_left == 0 || (state->rules == GOATS_COURSE && player->bonus_count > 0))
        return 0;
    unsigned needed = 0;
    unsigned empty = 0;
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        needed |= (unsigned)(player->tokens[mountain] <= player->bonus_count) << mountain;
        empty |= (unsigned)(state->piles[mountain] == 0) << mountain;
    }
    return needed & empty ? 0 : needed;
}

static void describe_rivals(const struct table *table, unsigned me, unsigned mountain,
                            unsigned place, struct goats_features *features)
{
    const uint8_t *at_gap = table->at_gap[mountain];
    unsigned rivals = ~(1U << me);
    unsigned gap = GOATS_RIVAL_GAPS - 1;
    for (unsigned nearer = gap; nearer-- > 0;)
        gap = at_gap[nearer] & rivals ? nearer : gap;
    add(features, GOATS_PLACE_AND_RIVAL + place * GOATS_RIVAL_GAPS + gap, 1);

    unsigned below_top = at_gap[1] & rivals;
    if (below_top && (gap == 0 || (below_top & (below_top - 1)))) {
        unsigned is_on_top = at_gap[0] >> me & 1;
        add(features, GOATS_CROWD_BELOW_TOP + 2 * mountain + is_on_top,
            (float)__builtin_popcount(below_top) / 2);
    }
}

static void describe_goats(const struct table *table, unsigned me, unsigned for_set,
                           struct goats_features *features)
{
    static const uint8_t foot_places[GOATS_MOUNTAINS] = {0, 5, 10, 14, 18, 21};
    static const uint8_t pile_classes[] = {[1] = 0, 1, 2, 3, 3, 4};
    const struct goats_player *player = &table->state->players[table->seats[me]];
    for (unsigned mountain = 0; mountain < GOATS_MOUNTAINS; mountain++) {
        unsigned pile = least(table->state->piles[mountain], COUNT_OF(pile_classes) - 1);
        if (pile == 0)
            continue;
        unsigned place = foot_places[mountain] + player->steps[mountain];
        add(features, GOATS_PLACE_AND_PILE + place * GOATS_PILE_CLASSES + pile_classes[pile], 1);
        describe_rivals(table, me, mountain, place, features);
        if (for_set >> mountain & 1)
            add(features, GOATS_PLACE_FOR_SET + place, 1);
    }
}

static void describe_bonus(const struct goats_state *state, unsigned for_set,
                           struct goats_features *features)
{
    unsigned missing = (unsigned)__builtin_popcount(for_set);
    add(features, GOATS_TOKENS_MISSING + missing, 1);
    add(features, GOATS_BONUSES_LEFT + 2 * state->bonuses_left + state->rules, 1);
    if (missing > 0) {
        float bonus = goats_bonus_values[GOATS_BONUSES - state->bonuses_left];
        add(features, GOATS_BONUS_AT_STAKE + missing, bonus / (float)goats_bonus_values[0]);
    }
}

static void describe_timing(const struct table *table, unsigned me, struct goats_features *features)
{
    static const uint8_t horizon_classes[LONGEST_HORIZON + 1] = {
        0, 1, 2, 3, 4,  5,  5,  6,  6,  7,  7,  7,  8,  8,
        8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 11, 11, 11, 11,
    };
    unsigned has_moved = me < table->mover;
    unsigned wait = me + has_moved * table->count - table->mover;
    unsigned seats_after = table->count - 1 - me;
    add(features, GOATS_TABLE_AND_WAIT + (table->count - 2) * GOATS_MAX_PLAYERS + wait, 1);
    add(features, GOATS_PLACE_IN_ROUND + 2 * seats_after + has_moved, 1);
    add(features, GOATS_HORIZON + 2 * horizon_classes[table->horizon] + has_moved, 1);
}

/* Shares the lead between the two knots around it, so that every point counts. */
static void describe_lead_over_best(float lead, struct goats_features *features)
{
    const float last = GOATS_LEAD_KNOTS - 1;
    float position = lead + last / 2;
    position = position < 0 ? 0 : position > last ? last : position;
    unsigned knot = least((unsigned)position, GOATS_LEAD_KNOTS - 2);
    float beyond = position - (float)knot;
    add(features, GOATS_LEAD_OVER_BEST + knot, 1 - beyond);
    add(features, GOATS_LEAD_OVER_BEST + knot + 1, beyond);
}

static void describe_score(const struct table *table, unsigned me, struct goats_features *features)
{
    int best = 0;
    int total = 0;
    for (unsigned rival = 0; rival < table->count; rival++) {
        int points = rival == me ? 0 : table->points[rival];
        best = points > best ? points : best;
        total += points;
    }
    /* The luck that is still to come grows with the square root of the game that is left. */
    float luck = 4 * sqrtf((float)table->horizon + 1);
    float mean = (float)total / (float)(table->count - 1);
    describe_lead_over_best((float)(table->points[me] - best) / luck, features);
    add(features, GOATS_LEAD_OVER_MEAN, ((float)table->points[me] - mean) / luck / 2);
}

void goats_describe_seats(const struct goats_state *state,
                          struct goats_features seats[static GOATS_MAX_PLAYERS])
{
    struct table table;
    survey(state, &table);
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++)
        seats[seat].count = 0;
    for (unsigned me = 0; me < table.count; me++) {
        struct goats_features *features = &seats[table.seats[me]];
        unsigned for_set = mountains_for_set(state, &state->players[table.seats[me]]);
        describe_goats(&table, me, for_set, features);
        describe_bonus(state, for_set, features);
        describe_timing(&table, me, features);
        describe_score(&table, me, features);
    }
}
