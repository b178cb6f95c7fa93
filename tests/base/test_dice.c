/*
 * Stored records depend on these numbers, so they never change. They were computed by the Python
 * program in docs/records.md, which shares no code with the referee.
 */
#include "common/base/dice.h"
#include "tests/support/expect.h"

static void expect_draws(const char *seed, enum chance_stream stream, unsigned seat, uint32_t bound,
                         const char *expected)
{
    struct dice *dice = dice_new(seed, 32);
    struct chance *chance = dice_chance(dice);
    struct buffer drawn = {0};
    while (drawn.length < strlen(expected))
        buffer_printf(&drawn, "%s%u", drawn.length ? " " : "",
                      chance->draw(chance, stream, seat, bound));
    EXPECT_WRITTEN(&drawn, expected);
    dice_free(dice);
}

/* Twenty draws reach into a stream's second block. */
Test(dice, each_stream_gives_its_vector)
{
    expect_draws("test", CHANCE_TURN, 0, 6, "2 1 0 3 1 3 3 1 3 1 2 3 1 0 2 3 1 4 3 2");
    expect_draws("test", CHANCE_TURN, 1, 6, "0 0 2 0 0 3 5 5 0 0 2 3 0 5 2 2 0 3 4 5");
    expect_draws("test", CHANCE_EXTRA, 0, 6, "5 5 0 3 1 2 5 3 4 4 5 2 5 2 3 2 1 3 0 4");
    expect_draws("test", CHANCE_TURN, 31, 1000, "857 167 801 120");
    expect_draws("test", CHANCE_SETUP, 0, 100000000, "69653479 82195242 98290003 88146991");
}

Test(dice, a_seed_is_hashed_as_utf8)
{
    expect_draws("größe 7", CHANCE_TURN, 0, 6, "0 0 4 3 2 2 5 0");
}

/* The stream's first word, 2169653479, is past the last whole multiple of this bound. */
Test(dice, a_word_that_would_bias_the_draw_is_passed_over)
{
    expect_draws("test", CHANCE_SETUP, 0, 2147483649U, "82195242 1698290003 388146991 1342809501");
}

Test(dice, drawing_from_one_stream_moves_no_other)
{
    struct dice *dice = dice_new("test", 2);
    struct chance *chance = dice_chance(dice);
    struct buffer faces = {0};
    for (int i = 0; i < 8; i++) {
        chance_roll(chance, CHANCE_TURN, 1, 6);
        chance_roll(chance, CHANCE_EXTRA, 0, 6);
        chance_draw_setup(chance, 6);
        dice_bot_seed(dice, 0);
        buffer_append_integer(&faces, chance_roll(chance, CHANCE_TURN, 0, 6));
    }
    EXPECT_WRITTEN(&faces, "32142442");
    dice_free(dice);
}

Test(dice, bot_seeds_give_their_vectors)
{
    struct dice *dice = dice_new("test", 2);
    cr_assert_eq(dice_bot_seed(dice, 0), 365796579);
    cr_assert_eq(dice_bot_seed(dice, 1), 933918705);
    dice_free(dice);
}

Test(dice, a_derived_seed_gives_its_vector)
{
    char seed[DICE_SEED_SIZE];
    dice_derive_seed("test", "round/1", seed);
    cr_assert_str_eq(seed, "a92c23aac9e73dcf841271864b47fceea877302e88b98a3f4dccac1f34afddd3");
}

Test(dice, a_random_seed_has_256_bits_and_is_new_each_time)
{
    char first[DICE_SEED_SIZE];
    char second[DICE_SEED_SIZE];
    dice_random_seed(first);
    dice_random_seed(second);
    cr_assert_eq(strspn(first, "0123456789abcdef"), 64);
    cr_assert_str_neq(first, second);
}
