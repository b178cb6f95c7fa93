/*
 * Plays the claim with the best chance of winning. The network judges every legal claim, and
 * those that come close to the best are judged again, one turn further ahead each time.
 */
#include "client/bots/goats/bots.h"
#include "client/bots/goats/expert_search.h"

#include <stdlib.h>

enum {
    OPTION_NODES,
};

enum {
    MOST_CONTENDERS = 4,
    /* Most turns need far less than their share, so the share can be generous. */
    TURNS_TO_SHARE_CLOCKS = 12,
    UNTHINKING_TURN_US = 250, /* with its messages */
    ROUNDS_IN_A_LONG_GAME = 200,
    UNLIMITED_TURN_MS = 100,
};

/* How near the best chance a claim must be, to be searched one turn ahead, and then two. */
static const float margins[] = {0.04F, 0.01F};

struct candidate {
    game_move claim;
    struct goats_state after;
    unsigned points;
    float chance;
};

/* Points only decide between equal chances, as when the game is won or lost in any case. */
static int best_first(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->chance != b->chance)
        return a->chance > b->chance ? -1 : 1;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    return (a->claim < b->claim) - (a->claim > b->claim);
}

static void rank_claims(const struct strategy_turn *turn, struct candidate *candidates)
{
    unsigned seat = game_progress(turn->state)->seat;
    for (size_t i = 0; i < turn->legal_count; i++) {
        struct candidate *candidate = &candidates[i];
        candidate->claim = turn->legal[i];
        candidate->after = goats_after(turn->state, candidate->claim);
        candidate->points = goats_points(&candidate->after.players[seat]);
        candidate->chance = goats_judge(&goats_trained_network, &candidate->after).of[seat];
    }
    qsort(candidates, turn->legal_count, sizeof *candidates, best_first);
}

static size_t count_contenders(const struct candidate *ranked, size_t count, float margin)
{
    size_t close = 1;
    while (close < count && close < MOST_CONTENDERS &&
           ranked[close].chance > ranked[0].chance - margin)
        close++;
    return close;
}

/* Keeps the order if the pace runs out, since chances from different depths do not compare. */
static bool rank_again(struct goats_search *search, unsigned seat, unsigned turns,
                       struct candidate *candidates, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct goats_chances chances;
        if (!goats_look_ahead(search, &candidates[i].after, turns, &chances))
            return false;
        candidates[i].chance = chances.of[seat];
    }
    qsort(candidates, count, sizeof *candidates, best_first);
    return true;
}

static struct pace pace_of(const struct strategy_turn *turn)
{
    struct pace_request request = {
        .nodes = turn->options[OPTION_NODES],
        .turns_left = TURNS_TO_SHARE_CLOCKS,
        .reserve_us = (int64_t)ROUNDS_IN_A_LONG_GAME * UNTHINKING_TURN_US,
        .unlimited_ms = UNLIMITED_TURN_MS,
    };
    return pace_begin(turn, request);
}

static game_move choose(const struct strategy_turn *turn)
{
    struct goats_search search = {
        .network = &goats_trained_network,
        .rolls = turn->memory,
        .pace = pace_of(turn),
    };
    struct candidate candidates[GOATS_MAX_CLAIMS] = {0};
    rank_claims(turn, candidates);

    unsigned seat = game_progress(turn->state)->seat;
    size_t count = turn->legal_count;
    for (unsigned turns = 1; turns <= COUNT_OF(margins); turns++) {
        count = count_contenders(candidates, count, margins[turns - 1]);
        if (count == 1 || !rank_again(&search, seat, turns, candidates, count))
            break;
    }
    return candidates[0].claim;
}

static void *begin(void)
{
    struct goats_rolls *rolls = alloc_zeroed(1, sizeof *rolls);
    goats_list_rolls(rolls);
    return rolls;
}

const struct strategy goats_expert = {
    .game = &goats_game,
    .name = "expert",
    .choose = choose,
    .begin = begin,
    .end = free,
};
