/* The Mountain Goats expert's table of rolls, its search, its network and its training. */
#include "client/bots/goats/expert_search.h"
#include "client/bots/goats/expert_self_play.h"
#include "tests/support/playout.h"

#include <stdlib.h>

#define ROUNDING 1e-4

static struct goats_state *start_and_play(const char *settings, unsigned turns)
{
    struct prng prng = prng_seeded(turns);
    playout_start(&goats_game, settings);
    for (unsigned turn = 0; turn < turns; turn++)
        playout_random_turn(&prng);
    return playout.state;
}

static struct goats_chances judge(const struct goats_state *state)
{
    return goats_judge(&goats_trained_network, state);
}

static int ascending(const void *a, const void *b)
{
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

static float best_chance_after_throw(const struct goats_state *state, unsigned number)
{
    uint8_t dice[GOATS_DICE];
    for (unsigned die = 0; die < GOATS_DICE; die++, number /= GOATS_DIE_SIDES)
        dice[die] = (uint8_t)(1 + number % GOATS_DIE_SIDES);
    qsort(dice, GOATS_DICE, 1, ascending);
    game_move claims[GOATS_MAX_CLAIMS];
    float best = 0;
    for (size_t i = goats_list_claims(dice, claims); i-- > 0;) {
        struct goats_state after = goats_after(state, claims[i]);
        float chance = judge(&after).of[state->progress.seat];
        best = chance > best ? chance : best;
    }
    return best;
}

Test(goats_expert_parts, looking_one_turn_ahead_is_the_mean_over_all_1296_throws)
{
    const struct goats_state *state = start_and_play("{'players':3}", 20);
    double total = 0;
    for (unsigned number = 0; number < GOATS_THROWS; number++)
        total += best_chance_after_throw(state, number);

    struct goats_rolls rolls;
    goats_list_rolls(&rolls);
    struct goats_search search = {&goats_trained_network, &rolls, .pace.nodes = 1};
    struct goats_chances chances;
    cr_assert(goats_look_ahead(&search, state, 1, &chances));
    cr_assert_float_eq(chances.of[state->progress.seat], total / GOATS_THROWS, ROUNDING);
    cr_assert_not(goats_look_ahead(&search, state, 1, &chances), "its nodes are spent");
}

Test(goats_expert_parts, a_table_with_a_forfeited_seat_is_judged_as_a_smaller_table)
{
    struct goats_state smaller = *start_and_play("{'players':3}", 21);
    struct goats_state larger = smaller;
    larger.progress.players = 4;
    larger.players[3] = smaller.players[2];
    game_withdraw(&goats_game, &larger, 1U << 2);

    cr_assert_eq(judge(&larger).of[2], 0);
    cr_assert_float_eq(judge(&larger).of[0], judge(&smaller).of[0], ROUNDING);
    cr_assert_float_eq(judge(&larger).of[3], judge(&smaller).of[2], ROUNDING);
}

Test(goats_expert_parts, a_tie_is_split_among_the_seats_that_stayed)
{
    struct goats_state *state = start_and_play("{'players':3}", 0);
    state->players[0].tokens[0] = 1;
    game_withdraw(&goats_game, state, 1);
    state->progress.ending = GOATS_ROUND_LIMIT;
    struct goats_chances result = judge(state);
    cr_assert(result.of[0] == 0 && result.of[1] == 0.5F && result.of[2] == 0.5F);
}

Test(goats_expert_parts, learning_brings_a_judgement_to_its_target)
{
    static struct goats_network network;
    network = goats_trained_network;
    const struct goats_state *state = start_and_play("{'players':3}", 10);
    const struct goats_chances target = {{0.1F, 0.7F, 0.2F}};
    for (unsigned step = 0; step < 500; step++)
        goats_learn(&network, state, &target, 0.01F);
    for (unsigned seat = 0; seat < GOATS_MAX_PLAYERS; seat++)
        cr_assert_float_eq(goats_judge(&network, state).of[seat], target.of[seat], 0.01);
}

static float opening_chance_after_training(uint64_t seed)
{
    static struct goats_network network;
    struct prng prng = prng_seeded(seed);
    goats_train(&network, 20, &prng);
    return goats_judge(&network, start_and_play("{}", 0)).of[0];
}

Test(goats_expert_parts, training_follows_from_its_seed)
{
    float first = opening_chance_after_training(1);
    cr_assert_neq(opening_chance_after_training(2), first);
    cr_assert_eq(opening_chance_after_training(1), first);
}
