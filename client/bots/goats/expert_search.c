#include "client/bots/goats/expert_search.h"

/* What comes of one claim. Many rolls allow the same claim, and it is judged once for them all. */
struct branch {
    struct goats_chances chances;
    unsigned ways; /* of the throws after which it is the best claim */
};

struct goats_state goats_after(const struct goats_state *state, game_move claim)
{
    struct goats_state after = *state;
    after.progress.rolled = true;
    game_play(&goats_game, &after, claim, NULL, NULL);
    return after;
}

static void judge_claims(struct goats_search *search, const struct goats_state *state,
                         struct branch *branches)
{
    for (unsigned i = 0; i < search->rolls->claim_count; i++) {
        struct goats_state after = goats_after(state, search->rolls->claims[i]);
        branches[i] = (struct branch){.chances = goats_judge(search->network, &after)};
    }
    search->nodes += search->rolls->claim_count;
}

static void answer_roll(const struct goats_sorted_roll *roll, unsigned seat,
                        struct branch *branches)
{
    struct branch *best = &branches[roll->claims[0]];
    for (unsigned i = 1; i < roll->claim_count; i++) {
        struct branch *branch = &branches[roll->claims[i]];
        if (branch->chances.of[seat] > best->chances.of[seat])
            best = branch;
    }
    best->ways += roll->ways;
}

static struct goats_chances mean_of(const struct branch *branches, unsigned count)
{
    struct goats_chances mean = {0};
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++) {
        for (unsigned i = 0; i < count; i++)
            mean.of[seat] += (float)branches[i].ways * branches[i].chances.of[seat];
        mean.of[seat] /= GOATS_THROWS;
    }
    return mean;
}

bool goats_look_ahead(struct goats_search *search, const struct goats_state *state, unsigned turns,
                      struct goats_chances *chances)
{
    if (game_is_over(state)) {
        *chances = goats_judge(search->network, state);
        return true;
    }
    if (pace_is_over(&search->pace, search->nodes))
        return false;

    const struct goats_rolls *rolls = search->rolls;
    struct branch branches[GOATS_MOST_DIFFERENT_CLAIMS] = {0};
    judge_claims(search, state, branches);
    for (unsigned i = 0; i < GOATS_SORTED_ROLLS; i++)
        answer_roll(&rolls->sorted[i], state->progress.seat, branches);
    for (unsigned i = 0; turns > 1 && i < rolls->claim_count; i++) {
        if (branches[i].ways == 0)
            continue;
        struct goats_state after = goats_after(state, rolls->claims[i]);
        if (!goats_look_ahead(search, &after, turns - 1, &branches[i].chances))
            return false;
    }
    *chances = mean_of(branches, rolls->claim_count);
    return true;
}
