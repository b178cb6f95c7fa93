/* Cachex against the verdicts of the course's own referee. */
#include "common/games/cachex/cachex.h"
#include "tests/support/playout.h"

#include <stdlib.h>

enum {
    DEEPEST_PERFT = 12,
};

static void start_of_size(json_int_t size)
{
    struct settings settings = {.values = {[CACHEX_SETTING_SIZE] = size}};
    playout_start_with(&cachex_game, &settings);
}

static void assert_field(const char *object, const char *key, const json_t *expected, size_t game)
{
    json_t *actual = parse_json(object);
    cr_assert(json_equal(json_object_get(actual, key), expected), "game %zu has %s", game, object);
    json_decref(actual);
}

static const char *result_in_the_courses_words(void)
{
    switch (game_progress(playout.state)->ending) {
    case CACHEX_CONNECTION:
        return playout_score(CACHEX_RED) > playout_score(CACHEX_BLUE) ? "red" : "blue";
    case CACHEX_REPETITION:
        return "draw-repetition";
    case CACHEX_TURN_LIMIT:
        return "draw-turns";
    default:
        return "unfinished";
    }
}

static void check_game(const json_t *game, size_t index)
{
    start_of_size(json_integer_value(json_object_get(game, "n")));
    size_t turn;
    const json_t *action;
    json_array_foreach (json_object_get(game, "actions"), turn, action) {
        cr_assert_not(game_is_over(playout.state), "game %zu ended early", index);
        assert_field(playout_play_json(action), "captured",
                     json_array_get(json_object_get(game, "captures"), turn), index);
    }
    assert_field(playout_state(), "board", json_object_get(game, "final"), index);
    cr_assert_str_eq(result_in_the_courses_words(),
                     json_string_value(json_object_get(game, "result")), "game %zu", index);
}

Test(cachex_data, every_game_has_the_courses_captures_board_and_result)
{
    json_t *games = read_json_lines("cachex", "games.jsonl");
    cr_assert_eq(json_array_size(games), 400);
    for (size_t i = 0; i < json_array_size(games); i++)
        check_game(json_array_get(games, i), i);
    json_decref(games);
}

static void check_illegal(const json_t *example)
{
    start_of_size(json_integer_value(json_object_get(example, "n")));
    const json_t *actions = json_object_get(example, "actions");
    for (size_t i = 0; i < json_array_size(actions); i++)
        playout_play_json(json_array_get(actions, i));
    game_move move;
    struct error err;
    cr_assert_not(cachex_game.rules->read_action(playout.state, json_object_get(example, "illegal"),
                                                 &move, &err),
                  "%s", json_string_value(json_object_get(example, "why")));
}

Test(cachex_data, every_action_that_the_course_refuses_is_refused)
{
    json_t *examples = read_json_lines("cachex", "illegal.jsonl");
    cr_assert_eq(json_array_size(examples), 389);
    for (size_t i = 0; i < json_array_size(examples); i++) {
        if (!json_is_null(json_array_get(examples, i)))
            check_illegal(json_array_get(examples, i));
    }
    json_decref(examples);
}

/* The state at `state` is followed by room for one more for each level below it. */
static void count_sequences(char *state, size_t state_size, size_t levels, json_int_t *counts)
{
    game_move moves[GAME_MAX_MOVES];
    game_roll(&cachex_game, state, NULL);
    size_t count = cachex_game.rules->legal_moves(state, moves);
    counts[0] += (json_int_t)count;
    for (size_t i = 0; levels > 1 && i < count; i++) {
        char *next = memcpy(state + state_size, state, state_size);
        game_play(&cachex_game, next, moves[i], NULL, NULL);
        if (!game_is_over(next))
            count_sequences(next, state_size, levels - 1, counts + 1);
    }
}

static void check_perft(const char *size)
{
    json_t *file = read_json_lines("cachex", "perft.json");
    const json_t *expected =
        json_object_get(json_object_get(json_array_get(file, 0), "perft"), size);
    size_t depth = json_array_size(expected);
    cr_assert(depth > 0 && depth <= DEEPEST_PERFT);

    start_of_size(strtol(size, NULL, 10));
    size_t state_size = cachex_game.state_size(&playout.settings);
    char *states = memcpy(alloc_zeroed(depth, state_size), playout.state, state_size);
    json_int_t counts[DEEPEST_PERFT] = {0};
    count_sequences(states, state_size, depth, counts);
    for (size_t i = 0; i < depth; i++)
        cr_assert_eq(counts[i], json_integer_value(json_array_get(expected, i)), "depth %zu",
                     i + 1);
    free(states);
    json_decref(file);
}

Test(cachex_data, perft_of_size_3)
{
    check_perft("3");
}

Test(cachex_data, perft_of_size_4)
{
    check_perft("4");
}

Test(cachex_data, perft_of_size_5)
{
    check_perft("5");
}
