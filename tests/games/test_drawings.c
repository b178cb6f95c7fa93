/* What every picture promises. Their look is pinned by the transcripts. */
#include "common/base/text.h"
#include "common/games/chutes/chutes.h"
#include "common/games/registry.h"
#include "tests/support/playout.h"

#include <stdlib.h>

static char *without_colour(const char *text)
{
    struct buffer plain = {0};
    for (; *text; text++) {
        if (*text == '\033')
            text += strcspn(text, "m");
        else
            buffer_append_char(&plain, *text);
    }
    return buffer_take(&plain);
}

static void check_style(bool unicode, bool coordinates)
{
    struct text_style style = {.unicode = unicode, .coordinates = coordinates};
    char *plain = alloc_text(playout_drawing(style));
    cr_assert(text_ends_with(plain, "\n") && text_is_utf8(plain, strlen(plain)));
    cr_assert_null(strchr(plain, '\033'));
    cr_assert(unicode || text_count_characters(plain) == strlen(plain), "not ASCII:\n%s", plain);

    style.colour = true;
    char *uncoloured = without_colour(playout_drawing(style));
    cr_assert_str_eq(uncoloured, plain);
    free(uncoloured);
    free(plain);
}

static void check_every_style(void)
{
    for (unsigned style = 0; style < 4; style++)
        check_style(style & 1, style & 2);
}

static void check_drawings_of_a_game(void)
{
    struct prng prng = prng_seeded(1);
    game_draw_setup(playout.game, playout.state, &prng.chance);
    check_every_style();
    while (!game_is_over(playout.state)) {
        game_roll(playout.game, playout.state, &prng.chance);
        if (game_progress(playout.state)->turns_played % 16 == 1)
            check_every_style();
        playout_random_turn(&prng);
    }
    check_every_style();
}

Test(drawings, colour_and_unicode_come_only_when_asked_for)
{
    for (const struct game *const *game = all_games; *game; game++) {
        json_t *all_settings = read_json_lines((*game)->name, "settings.jsonl");
        for (size_t i = 0; i < json_array_size(all_settings); i++) {
            playout_start_from_json(*game, json_array_get(all_settings, i));
            check_drawings_of_a_game();
        }
        json_decref(all_settings);
    }
}

static void assert_fits(const char *text, size_t most_lines)
{
    size_t lines = 0;
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1, lines++)
        cr_assert_leq(strcspn(line, "\n"), 80, "too wide:\n%s", text);
    cr_assert_leq(lines, most_lines, "too long:\n%s", text);
}

Test(drawings, chutes_stays_readable_at_its_limits)
{
    static const char *const extremes[] = {
        "{'board':[500,500,1]}",  "{'board':[250000,1,1]}", "{'board':[1,250000,1]}",
        "{'board':[1,1,250000]}", "{'board':[50,50,100]}",  "{'players':32,'tokens':32}",
    };
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        struct prng prng = prng_seeded(i);
        playout_start(&chutes_game, extremes[i]);
        game_draw_setup(&chutes_game, playout.state, &prng.chance);
        for (unsigned turn = 0; turn < 500; turn++)
            playout_random_turn(&prng);
        game_roll(&chutes_game, playout.state, &prng.chance);
        assert_fits(playout_drawing((struct text_style){0}), 130);
        assert_fits(playout_drawing((struct text_style){.coordinates = true}), 150);
    }
}
