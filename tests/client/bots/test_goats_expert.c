/* The Mountain Goats expert's choices. It has no clocks here, only a fixed amount of work. */
#include "client/bots/goats/bots.h"
#include "common/entry/house.h"
#include "common/games/goats/goats.h"
#include "tests/client/bots/fingerprint.h"
#include "tests/support/mountains.h"
#include "tests/support/playout.h"

#include <stdlib.h>

enum {
    FEW_NODES = 200,
    MANY_NODES = 1000000,
};

static const char *choice_with(int64_t nodes, int64_t cpu_left_ms)
{
    game_move legal[GAME_MAX_MOVES];
    struct strategy_turn turn = playout_strategy_turn(legal);
    turn.options = &nodes;
    turn.cpu_left_ms = cpu_left_ms;
    turn.wall_left_ms = NO_LIMIT;
    turn.memory = goats_expert.begin();
    game_move move = goats_expert.choose(&turn);
    goats_expert.end(turn.memory);
    return playout_action(move);
}

static void assert_claims(const char *action)
{
    assert_json(choice_with(0, NO_LIMIT), action);
    assert_json(choice_with(MANY_NODES, NO_LIMIT), action);
}

/*
 * The last seat is to move, with a roll that makes 6 or 10, but not both. Two piles are
 * empty, so the last token on 6 ends the game. It stands on top of 6, and has 50 points.
 */
static struct goats_state *start_ending(const char *settings)
{
    playout_start(&goats_game, settings);
    struct goats_state *state = playout.state;
    unsigned last = state->progress.players - 1U;
    state->progress.seat = (uint8_t)last;
    state->piles[FIVE] = state->piles[SEVEN] = 0;
    state->piles[SIX] = 1;
    state->players[last].steps[SIX] = goats_heights[SIX];
    state->players[last].tokens[FIVE] = 10;
    playout_roll("3 3 3 4");
    return state;
}

static bool choice_ends_the_game(void)
{
    char *action = alloc_printf("%s", choice_with(MANY_NODES, NO_LIMIT));
    playout_play(action);
    free(action);
    return game_is_over(playout.state);
}

Test(goats_expert, ends_a_game_that_it_wins_though_more_points_are_on_offer)
{
    struct goats_state *state = start_ending("{}");
    state->players[1].steps[TEN] = goats_heights[TEN];
    state->players[0].tokens[FIVE] = 11;
    cr_assert(choice_ends_the_game());
}

Test(goats_expert, leaves_the_token_that_would_end_a_game_that_it_loses)
{
    struct goats_state *state = start_ending("{}");
    state->players[0].tokens[SEVEN] = 9;
    cr_assert_not(choice_ends_the_game());
}

Test(goats_expert, does_not_count_the_points_of_a_seat_that_forfeited)
{
    struct goats_state *state = start_ending("{'players':3}");
    state->progress.forfeited = 1;
    state->players[0].tokens[SEVEN] = 10;
    state->players[1].tokens[FIVE] = 11;
    cr_assert(choice_ends_the_game());
}

Test(goats_expert, takes_the_top_that_breaks_a_tie_by_the_published_rules)
{
    playout_start(&goats_game, "{'rules':'published','max_rounds':1}");
    struct goats_state *state = playout.state;
    playout_turn("1 2 3 4", "[]");
    state->piles[SIX] = 0;
    state->players[1].steps[SIX] = 3;
    playout_roll("3 3 3 4");
    cr_assert(choice_ends_the_game());
    cr_assert_gt(game_compare_seats(&goats_game, state, 1, 0), 0);
}

Test(goats_expert, takes_the_most_points_when_the_result_is_settled)
{
    struct goats_state *state = start_ending("{'max_rounds':1}");
    state->players[1].steps[TEN] = goats_heights[TEN];
    assert_claims("[10]");
}

Test(goats_expert, answers_without_searching_when_its_clock_is_empty)
{
    playout_start(&goats_game, "{}");
    playout_roll("1 1 1 1");
    char *unsearched = alloc_printf("%s", choice_with(0, NO_LIMIT));
    cr_assert_str_eq(choice_with(HOUSE_OPTION_UNSET, 0), unsearched);
    free(unsearched);
}

static struct local_game *start_game(const struct strategy *rival, const char *seed)
{
    static const int64_t nodes = FEW_NODES;
    struct local_game *local = local_game_new(&goats_game, &playout.settings, seed);
    for (unsigned seat = 0; seat < game_progress(local->state)->players; seat++)
        local_game_seat(local, seat, seat == 0 ? &goats_expert : rival, &nodes);
    return local;
}

/* With more than two seats, the second drops out in the third round. */
static uint64_t fingerprint_of_self_play(void)
{
    struct local_game *local = start_game(&goats_expert, "repeat");
    const struct progress *progress = game_progress(local->state);
    uint64_t fingerprint = FINGERPRINT_EMPTY;
    while (!game_is_over(local->state)) {
        if (progress->players > 2 && progress->round == 3 && progress->seat == 1)
            game_forfeit(&goats_game, local->state);
        fingerprint = fingerprint_turn(local, fingerprint);
    }
    local_game_free(local);
    return fingerprint;
}

Test(goats_expert, repeats_its_games_at_every_table_and_by_both_rules)
{
    static const char *const rules[] = {"course", "published"};
    for (unsigned players = 2; players <= GOATS_MAX_PLAYERS; players++) {
        for (size_t i = 0; i < COUNT_OF(rules); i++) {
            char settings[64];
            snprintf(settings, sizeof settings, "{'players':%u,'rules':'%s'}", players, rules[i]);
            playout_start(&goats_game, settings);
            uint64_t first = fingerprint_of_self_play();
            cr_assert_eq(fingerprint_of_self_play(), first, "%s", settings);
        }
    }
}

static game_move always_pass(const struct strategy_turn *turn)
{
    (void)turn;
    return GOATS_PASS;
}

Test(goats_expert, does_not_sit_on_a_lead_against_a_rival_that_only_passes)
{
    const struct strategy idler = {.name = "idler", .choose = always_pass};
    playout_start(&goats_game, "{}");
    for (unsigned number = 0; number < 20; number++) {
        char seed[32];
        snprintf(seed, sizeof seed, "idle-%u", number);
        struct local_game *local = start_game(&idler, seed);
        while (!game_is_over(local->state))
            fingerprint_turn(local, FINGERPRINT_EMPTY);
        cr_assert_neq(game_progress(local->state)->ending, GOATS_ROUND_LIMIT, "%s", seed);
        local_game_free(local);
    }
}
