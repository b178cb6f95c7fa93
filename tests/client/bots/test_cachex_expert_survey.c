/* The expert's bit tricks, against the rules themselves, on random boards of every size. */
#include "client/bots/cachex/expert_survey.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    GAMES_FOR_A_SIZE = 3,
    TURNS_BETWEEN_CHECKS = 5,
};

typedef void check(const struct cachex_position *position, unsigned seat);

static bool are_equal(struct hex_set a, struct hex_set b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static void add_hex(struct hex_set *set, unsigned hex)
{
    if (!hex_set_has(set, hex))
        hex_set_toggle(set, hex);
}

static void check_random_game(unsigned size, struct prng *prng, check *check_seat)
{
    struct settings settings = {{[CACHEX_SETTING_SIZE] = size}};
    struct cachex_state *state = game_new_state(&cachex_game, &settings);
    struct cachex_terrain terrain;
    cachex_terrain_draw(&terrain, size, prng);
    struct cachex_position position = cachex_position_of(state, &terrain);
    while (!game_is_over(state)) {
        game_move legal[GAME_MAX_MOVES];
        game_roll(&cachex_game, state, NULL);
        game_move move =
            legal[prng_below(prng, (uint32_t)cachex_game.rules->legal_moves(state, legal))];
        game_play(&cachex_game, state, move, NULL, NULL);
        cachex_position_play(&position, move);
        if (position.turns_played % TURNS_BETWEEN_CHECKS == 0 || game_is_over(state)) {
            cr_assert_eq(position.key, cachex_position_of(state, &terrain).key);
            check_seat(&position, prng_below(prng, 2));
        }
    }
    free(state);
}

static void check_random_games(check *check_seat)
{
    struct prng prng = prng_seeded(1);
    for (unsigned size = CACHEX_MIN_SIZE; size <= CACHEX_MAX_SIZE; size++) {
        for (unsigned game = 0; game < GAMES_FOR_A_SIZE; game++)
            check_random_game(size, &prng, check_seat);
    }
}

static void check_captures(const struct cachex_position *position, unsigned seat)
{
    struct expert_attacks expected = {0};
    struct hex_set empty = position->empty;
    for (unsigned hex; (hex = hex_set_take(&empty));) {
        struct cachex_board board = position->board;
        struct cachex_captures captures = cachex_board_place(&board, hex, seat);
        for (unsigned i = 0; i < captures.count; i++) {
            add_hex(&expected.captures, hex);
            add_hex(&expected.victims, captures.hexes[i]);
        }
    }
    struct expert_attacks attacks = expert_attacks_of(position, seat);
    cr_assert(are_equal(attacks.captures, expected.captures));
    cr_assert(are_equal(attacks.victims, expected.victims));
}

/* For each hex, the fewest stones that join it to a side, its own included. */
static void measure_from(const struct cachex_position *position, unsigned seat, unsigned side,
                         int costs[static CACHEX_GRID])
{
    for (unsigned hex = 0; hex < CACHEX_GRID; hex++)
        costs[hex] = EXPERT_LONGEST_PATH;
    for (bool changed = true; changed;) {
        changed = false;
        struct hex_set open = hex_set_either(position->empty, position->stones[seat]);
        for (unsigned hex; (hex = hex_set_take(&open));) {
            int cost = hex_set_has(&position->terrain->sides[seat][side], hex) ? 0 : costs[hex];
            for (unsigned direction = 0; direction < CACHEX_NEIGHBOURS; direction++) {
                int beside = costs[hex + cachex_steps[direction]];
                cost = beside < cost ? beside : cost;
            }
            cost += position->board.hexes[hex] == CACHEX_EMPTY;
            changed = changed || cost < costs[hex];
            costs[hex] = cost < costs[hex] ? cost : costs[hex];
        }
    }
}

static void check_paths(const struct cachex_position *position, unsigned seat)
{
    int costs[2][CACHEX_GRID];
    measure_from(position, seat, 0, costs[0]);
    measure_from(position, seat, 1, costs[1]);
    struct expert_paths expected = {.length = EXPERT_LONGEST_PATH};
    struct hex_set goal = position->terrain->sides[seat][1];
    for (unsigned hex; (hex = hex_set_take(&goal));)
        expected.length = costs[0][hex] < expected.length ? costs[0][hex] : expected.length;

    struct expert_paths paths = expert_paths_of(position, seat);
    cr_assert_eq(paths.length, expected.length);
    if (paths.length == EXPERT_LONGEST_PATH)
        return;
    int widths[EXPERT_LONGEST_PATH] = {0};
    struct hex_set empty = position->empty;
    for (unsigned hex; (hex = hex_set_take(&empty));) {
        if (costs[0][hex] + costs[1][hex] - 1 == expected.length) {
            add_hex(&expected.hexes, hex);
            widths[costs[0][hex]]++;
        }
    }
    for (int step = 1; step <= expected.length; step++)
        expected.narrows += widths[step] == 1;
    cr_assert(are_equal(paths.hexes, expected.hexes));
    cr_assert_eq(paths.narrows, expected.narrows);
}

Test(cachex_expert_survey, sees_the_captures_that_the_rules_make)
{
    check_random_games(check_captures);
}

Test(cachex_expert_survey, finds_every_shortest_path)
{
    check_random_games(check_paths);
}
