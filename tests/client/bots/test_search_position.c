/* The search bots keep a position of their own, which must agree with the game's. */
#include "client/bots/cachex/search_position.h"
#include "tests/client/bots/choice.h"

static struct cachex_terrain terrain;

static bool are_equal(struct hex_set a, struct hex_set b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

Test(hex_set, has_the_boards_neighbours)
{
    playout_start(&cachex_game, "{'size':15}");
    struct cachex_position position = search_position_of(playout.state, &terrain);
    for (unsigned hex = 0; hex < CACHEX_GRID; hex++) {
        if (position.board.hexes[hex] == CACHEX_WALL)
            continue;
        struct hex_set alone = {{0}};
        struct hex_set around = {{0}};
        hex_set_toggle(&alone, hex);
        for (unsigned direction = 0; direction < CACHEX_NEIGHBOURS; direction++) {
            if (position.board.hexes[hex + cachex_steps[direction]] != CACHEX_WALL)
                hex_set_toggle(&around, hex + cachex_steps[direction]);
        }
        cr_assert(are_equal(hex_set_both(hex_set_neighbours(alone), position.empty), around));
    }
}

static void follow_random_game(unsigned size, uint64_t seed)
{
    playout_start_with(&cachex_game, &(struct settings){{[CACHEX_SETTING_SIZE] = size}});
    const struct progress *progress = game_progress(playout.state);
    struct cachex_position followed = search_position_of(playout.state, &terrain);
    struct prng prng = prng_seeded(seed);
    while (!game_is_over(playout.state)) {
        bool steals = cachex_may_steal(playout.state) && seed % 2 == 0;
        game_move move = steals ? CACHEX_STEAL : choice_of("random", prng_next(&prng));
        game_roll(playout.game, playout.state, NULL);
        game_play(playout.game, playout.state, move, NULL, NULL);
        cachex_position_play(&followed, move);

        struct cachex_position fresh = search_position_of(playout.state, &terrain);
        bool agrees = are_equal(followed.empty, fresh.empty);
        for (unsigned seat = 0; seat < 2; seat++)
            agrees = agrees && are_equal(followed.stones[seat], fresh.stones[seat]) &&
                     followed.stone_counts[seat] == fresh.stone_counts[seat];
        bool sees_win = search_position_judge(&followed).value > SEARCH_WIN / 2;
        cr_assert(agrees && sees_win == (progress->ending == CACHEX_CONNECTION),
                  "size %u, seed %u, turn %u", size, (unsigned)seed, progress->turns_played);
    }
}

Test(search_position, follows_the_game_and_sees_its_wins_at_every_size)
{
    for (unsigned size = CACHEX_MIN_SIZE; size <= CACHEX_MAX_SIZE; size++) {
        for (uint64_t seed = 0; seed < 4; seed++)
            follow_random_game(size, seed);
    }
}
