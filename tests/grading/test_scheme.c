#include "common/base/files.h"
#include "common/games/registry.h"
#include "referee/grading/scheme.h"
#include "tests/support/expect.h"

#include <stdlib.h>

static struct scheme scheme;
static struct scheme_overrides overrides;
static struct error err;

static void free_scheme(void)
{
    scheme_free(&scheme);
}

TestSuite(scheme, .fini = free_scheme);

static bool parses(const char *game, const char *text)
{
    scheme_free(&scheme);
    return scheme_parse(game_find(game, &err), text, &overrides, &scheme, &err);
}

static void parse_default(const char *game)
{
    char *path = alloc_printf(SOURCE_ROOT "/common/games/%s/marking.ini", game);
    char *text = file_read_text(path, 1 << 20, &err);
    cr_assert(text && parses(game, text), "%s", err.text);
    free(text);
    free(path);
}

static int64_t setting_of(size_t index, const char *name)
{
    return scheme.games[index].settings.values[settings_find(scheme.game, name)->index];
}

Test(scheme, every_game_has_a_default)
{
    for (const struct game *const *game = all_games; *game; game++)
        parse_default((*game)->name);
}

Test(scheme, cachex_is_out_of_11_with_equal_colours_and_mostly_at_sizes_8_and_9)
{
    parse_default("cachex");
    static const int64_t marks[] = {4000, 3000, 2000, 2000};
    cr_assert_eq(scheme.part_count, COUNT_OF(marks));
    for (size_t part = 0; part < scheme.part_count; part++) {
        cr_assert_eq(scheme.parts[part].marks, marks[part]);
        cr_assert_eq(scheme.parts[part].basis, part == 0 ? BASIS_FINISHING : BASIS_WINS);
        unsigned games = 0, as_blue = 0, usual = 0;
        for (size_t i = 0; i < scheme.game_count; i++) {
            if (part > 0 && scheme.games[i].part != part)
                continue;
            games++;
            as_blue += scheme.games[i].seat;
            usual += setting_of(i, "size") == 8 || setting_of(i, "size") == 9;
        }
        cr_assert(2 * as_blue == games && 2 * usual > games);
    }
}

Test(scheme, the_nearest_level_decides_whatever_the_order_of_lines)
{
    cr_assert(parses("cachex", "size = 5\ncpu = 7\nopponent-cpu = none\n"
                               "[a]\nplay = random seats=1\nplay = greedy size=4 cpu=1 seats=0\n"
                               "size = 6\nmarks = 1\n"
                               "[b]\nmarks = 1\nplay = random seats=0\n"),
              "%s", err.text);
    cr_assert_eq(scheme.game_count, 3);
    cr_assert(setting_of(0, "size") == 6 && setting_of(1, "size") == 4 &&
              setting_of(2, "size") == 5);
    cr_assert(scheme.games[0].budget.cpu_ms == 7000 && scheme.games[1].budget.cpu_ms == 1000);
    cr_assert_eq(scheme.games[1].opponent_budget.cpu_ms, NO_LIMIT);
}

Test(scheme, the_command_line_replaces_only_the_entrys_budget)
{
    overrides.budget.cpu_ms = 500;
    cr_assert(parses("cachex", "[a]\nmarks = 1\nplay = random cpu=9 memory=2\n"));
    cr_assert(scheme.games[0].budget.cpu_ms == 500 && scheme.check_budget.cpu_ms == 500);
    cr_assert(scheme.games[0].budget.memory_kb == 2048 && !scheme.games[0].opponent_budget.cpu_ms);
}

Test(scheme, a_table_that_is_asked_for_twice_gets_new_games)
{
    cr_assert(parses("goats", "players = 3\n[a]\nmarks = 1\nplay = greedy games=6\n"
                              "[b]\nmarks = 1\nplay = Greedy seats=1\n"));
    cr_assert(scheme.opponent_count == 1 && scheme.opponents[0].copies == 2);
    cr_assert(scheme.games[4].round == 2 && scheme.games[4].seat == 1);
    cr_assert_eq(scheme.games[6].round, 3);
}

Test(scheme, it_reads_as_people_type_it)
{
    cr_assert(parses("chutes", "; ours\nBot Tutor : \u201Cmy bots/no #1.zip\u201D # private\n"
                               "Max Rounds\u00A0=\u00A050\nboard = 5\t5\ndraw = 0,5\n"
                               "\t[ The  Part ]\nMARKS=2,5\nmemory = 50 MB\n"
                               "play = tutor, games = 4, seats=0,1, cpu=0,5s"),
              "%s", err.text);
    cr_assert_str_eq(scheme.opponents[0].path, "my bots/no #1.zip");
    cr_assert_str_eq(scheme.parts[0].name, "The Part");
    cr_assert(scheme.parts[0].marks == 2500 && scheme.draw_worth[1] == 500);
    cr_assert(scheme.game_count == 4 && setting_of(0, "max_rounds") == 50);
    cr_assert(scheme.games[0].budget.cpu_ms == 500 && scheme.games[0].budget.memory_kb == 51200);
}

Test(scheme, an_error_names_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"# nothing", "it has no part"},
        {"game = goats", "line 1: this scheme is for goats"},
        {"\nsise = 8", "line 2: there is no key \"sise\""},
        {"size = 8\nSize = 9", "line 2: Size is repeated from line 1"},
        {"size = 99", "line 1: size must be from"},
        {"size 8", "line 1: \"size 8\" is neither"},
        {"size =", "line 1: size has no value"},
        {"draw = 2", "line 1: a draw is worth"},
        {"draw boredom = 1", "repetition, turn-limit, not \"boredom\""},
        {"opponent-forfeit = lose", "line 1: give one of hold, skip, win"},
        {"[a]\nplay = random", "line 1: [a] needs a line \"marks"},
        {"[a]\nmarks = 1", "line 1: [a] needs a line \"play"},
        {"[a]\nmarks = -1", "line 2: marks: give a number from 0"},
        {"[a]\nmarks = 1,000", "line 2: marks: 1,000 reads two ways"},
        {"[a]\nmarks = 1\ndraw = 1", "line 3: there is no key \"draw\" here"},
        {"[a]\nmarks = 1\nbasis = finishing", "[a] has no games to finish"},
        {"[a]\nmarks = 1\nbasis = check\ncpu = 1", "line 1: [a] plays no games"},
        {"[a]\nmarks = 1\nbasis = check\n[A]", "line 4: there is a part [A] already"},
        {"[a]\nmarks = 1\nplay = random games=3", "line 3: 3 games cannot be shared equally"},
        {"[a]\nmarks = 1\nplay = random seats=2", "line 3: the seats at this table are 0 to 1"},
        {"[a]\nmarks = 1\nplay = random greedy", "line 3: \"greedy\" is not KEY=VALUE"},
        {"[a]\nmarks = 1\nplay = random size=4 size=5", "line 3: size is given twice"},
        {"[a]\nmarks = 1\nplay = bots/tutor.py", "bot NAME = PATH"},
        {"games = 6000\n[a]\nmarks = 1\nplay = random\nplay = greedy", "line 5: that is over"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_not(parses("cachex", cases[i][0]), "%s", cases[i][0]);
        EXPECT_MENTION(err.text, cases[i][1]);
    }
}
