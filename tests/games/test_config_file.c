#include "common/games/chutes/chutes.h"
#include "common/games/config_file.h"
#include "tests/support/playout.h"

#include <glob.h>
#include <stdlib.h>

static const char PLAIN[] = "board 4 3 1\nvalues 20 1.25\nHold 12.5 -3 -1\n";

static struct buffer warnings;

static struct settings parse_bytes(const char *bytes, size_t length)
{
    struct settings settings = settings_default(&chutes_game);
    struct error err;
    warnings.length = 0;
    cr_assert(config_file_parse(&chutes_game, bytes, length, &settings, &warnings, &err), "%s",
              err.text);
    return settings;
}

static struct settings parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

static void assert_reads_as_plain(const char *bytes, size_t length)
{
    struct settings plain = parse(PLAIN);
    struct settings settings = parse_bytes(bytes, length);
    cr_assert_arr_eq(&settings, &plain, sizeof plain, "%s", bytes);
    cr_assert_eq(warnings.length, 0);
}

static void assert_bytes_refused(const char *bytes, size_t length, const char *reason)
{
    struct settings settings = settings_default(&chutes_game);
    struct settings before = settings;
    struct error err;
    cr_assert_not(config_file_parse(&chutes_game, bytes, length, &settings, &warnings, &err),
                  "%s passed", bytes);
    cr_assert_eq(err.code, ERROR_INPUT);
    assert_contains(err.text, reason);
    cr_assert_arr_eq(&settings, &before, sizeof before);
}

Test(config_file, a_missing_tile_is_0_percent)
{
    struct settings settings = parse(PLAIN);
    playout_start(&chutes_game, "{'board':[4,3,1],'values':[20,1.25],'Hold':[12.5,-3,-1]}");
    cr_assert_arr_eq(&settings, &playout.settings, sizeof settings);
    cr_assert_eq(parse("board 4 3 1").values[CHUTES_SETTING_JSTACK], 0);
}

Test(config_file, a_missing_board_or_values_takes_its_default_with_a_warning)
{
    struct settings settings = parse("JStack 5");
    cr_assert_eq(settings.values[CHUTES_SETTING_BOARD], 10);
    cr_assert_str_eq(buffer_text(&warnings),
                     "there is no board line, so the default is used: board 10 10 5\n"
                     "there is no values line, so the default is used: values 33 1.5\n");
}

Test(config_file, settings_that_are_not_lines_are_left_alone)
{
    struct settings settings = settings_default(&chutes_game);
    settings.values[CHUTES_SETTING_DIE] = 20;
    struct error err;
    cr_assert(config_file_parse(&chutes_game, PLAIN, strlen(PLAIN), &settings, &warnings, &err));
    cr_assert_eq(settings.values[CHUTES_SETTING_DIE], 20);
}

Test(config_file, every_way_of_typing_it_reads_as_meant)
{
    static const char *const forms[] = {
        "Hold 12.5 -3 -1\nvalues 20 1.25\nboard 4 3 1",
        "BOARD 4 3 1\nValues 20 1.25\nhold 12.5 -3 -1\n",
        "\n  board\t4  3 1 \n\n\tvalues 20 1.25\t\nHold 12.5 -3 -1\n\n",
        "# a test\nboard 4 3 1 # small\nvalues 20 1.25#w, v\n#Hold 1 1 1\nHold 12.5 -3 -1\n",
        "board 4 3 1\r\nvalues 20 1.25\r\nHold 12.5 -3 -1\r\n",
        "board 4 3 1\rvalues 20 1.25\rHold 12.5 -3 -1\r",
        "board 4 3 1\u2028values 20 1.25\u2029Hold 12.5 -3 -1",
        "\uFEFFboard 4 3 1\nvalues 20 1.25\nHold 12.5 -3 -1\n",
        "board 4 3 1\nvalues 20 1,25\nHold 12,5 -3 -1\n",
        "board 4 3 1\nvalues 20 1.25\nHold 12.5 \u22123 \u20131\n",
        "board\u00A04\u202F3\u20071\u00A0\nvalues 20 1.25\nHold 12.5 -3 -1\n",
        "board 4 3 1\nvalues\xA0 20 1.25\nHold 12.5 -3 -1 # caf\xE9\n",
        "board 4 3\nvalues 20 1.25\nHold 12.5 -3 -1\n",
        "board 4 3 1\nvalues 20 1.25\nHold 12.5 -3 -1\nHoldQ 0 0 0\ntreasurePotA 0 0 0\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_reads_as_plain(forms[i], strlen(forms[i]));
}

Test(config_file, utf_16_reads_in_either_order_with_or_without_a_mark)
{
    for (size_t low_byte = 0; low_byte < 2; low_byte++) {
        char bytes[2 * sizeof PLAIN] = {0};
        bytes[low_byte] = '\xFF';
        bytes[1 - low_byte] = '\xFE';
        for (size_t i = 0; PLAIN[i]; i++)
            bytes[2 + 2 * i + low_byte] = PLAIN[i];
        assert_reads_as_plain(bytes, sizeof bytes);
        assert_reads_as_plain(bytes + 2, sizeof bytes - 2);
    }
}

Test(config_file, percents_may_add_up_to_exactly_100)
{
    parse("Hold 33.3 1 1\nHoldQ 33.3 1 1\nJStack 33.4");
}

Test(config_file, a_mistake_is_refused_with_its_line_and_cause)
{
    static const char *const mistakes[][2] = {
        {"", "no lines"},
        {" \n# nothing\n", "no lines"},
        {"\nLadder 5", "line 2: unknown keyword \"Ladder\""},
        {"die 6", "line 1: unknown keyword \"die\""},
        {"JStack 5\r\n\r\njstack 6", "line 3: JStack is repeated from line 1"},
        {"Hold 5 1", "line 1: Hold takes 3 numbers (percent, least, greatest), not 2"},
        {"JStack", "line 1: JStack takes 1 number (percent), not 0"},
        {"board 2 2 2 2 2", "line 1: board takes 3 numbers (x, y, z), not 5"},
        {"board ten 10", "line 1: board's x must be a whole number, not \"ten\""},
        {"treasurePotA 5 2.5 9", "line 1: treasurePotA's pieces must be a whole number"},
        {"JStack -5", "line 1: JStack must be from 0 to 100, not the negative -5"},
        {"values 33 -1", "line 1: values's piece must be from 0"},
        {"treasurePotB 5 -1", "line 1: treasurePotB's pieces must be from 0"},
        {"values 33 1.2345", "up to three decimals"},
        {"values 1,000 1", "reads two ways"},
        {"Hold 60 1 2\n\nJStack 40.5\nHoldQ 1 1 1", "line 3: the tiles add up to 101.5%"},
        {"HoldQ 5 3 2", "line 1: HoldQ: the least factor, 3, is above the greatest, 2"},
        {"Hold 0.5 0 0", "line 1: Hold: a factor is never 0"},
        {"board 1 1 1", "line 1: board: it must have from 2 to 250000 cells, not 1"},
        {"board 501 500", "not 250500"},
        {"board 99999999999999999999 1", "must be from 1 to 250000"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_bytes_refused(mistakes[i][0], strlen(mistakes[i][0]), mistakes[i][1]);
}

Test(config_file, what_is_not_a_small_text_is_refused)
{
    assert_bytes_refused("JStack\0 5", 9, "not text");
    char *huge = alloc_zeroed(CONFIG_FILE_MAX_BYTES + 1, 1);
    assert_bytes_refused(huge, CONFIG_FILE_MAX_BYTES + 1, "too large");
    free(huge);
}

Test(config_file, every_file_of_the_courses_students_plays)
{
    glob_t found;
    if (glob(SOURCE_ROOT "/../shared/data/chutes/*.txt", 0, NULL, &found) != 0)
        cr_skip_test("the students' files are not in ../shared/data/chutes");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t length;
        char *bytes = read_file(found.gl_pathv[i], &length);
        struct settings settings = parse_bytes(bytes, length);
        free(bytes);
        struct prng prng = prng_seeded(i);
        playout_start_with(&chutes_game, &settings);
        game_draw_setup(&chutes_game, playout.state, &prng.chance);
        while (!game_is_over(playout.state))
            playout_random_turn(&prng);
    }
    globfree(&found);
}
