#include "common/base/cli.h"
#include "tests/support/expect.h"

static struct config {
    bool quiet;
    int64_t jobs;
    int64_t pause_ms;
    const char *seed;
} config;

static const struct cli_option options[] = {
    {"quiet", 'q', NULL, "say less", .parse = cli_switch, .offset = offsetof(struct config, quiet)},
    {"jobs", 'j', "N", "how many at once", .fallback = "4", .parse = cli_positive,
     .offset = offsetof(struct config, jobs)},
    {"pause", 0, "SECONDS", "wait between moves", .implied = "0.5", .parse = cli_seconds,
     .offset = offsetof(struct config, pause_ms)},
    {"seed", 0, "TEXT", "the luck", .parse = cli_text, .offset = offsetof(struct config, seed)},
    {0},
};

static const struct cli_syntax syntax = {
    .command = "tool run",
    .arguments = "WORD...",
    .summary = "Runs.",
    .example = "tool run x",
    .groups = {{"Options", options, &config}},
};

static struct string_list arguments;
static struct string_list words;
static struct error err;

static void forget(void)
{
    string_list_free(&arguments);
    string_list_free(&words);
    config = (struct config){0};
}

TestSuite(cli, .fini = forget);

static bool parse(const char *line)
{
    forget();
    arguments = string_list_split(line, ' ');
    return cli_parse(&syntax, (int)arguments.count, arguments.items, &words, &err);
}

Test(cli, options_may_stand_anywhere_and_have_defaults)
{
    cr_assert(parse("a --seed s b --quiet"));
    cr_assert(config.quiet);
    cr_assert_eq(config.jobs, 4);
    cr_assert_str_eq(config.seed, "s");
    cr_assert_eq(words.count, 2);
    cr_assert_str_eq(words.items[1], "b");
}

Test(cli, a_value_may_be_attached)
{
    static const char *const lines[] = {"--jobs=7", "-j 7", "-j7", "-j=7", "-qj7", "-qj 7"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_assert(parse(lines[i]) && config.jobs == 7 && words.count == 0, "%s", lines[i]);
}

Test(cli, an_optional_value_may_be_left_out)
{
    cr_assert(parse("--pause --quiet"));
    cr_assert_eq(config.pause_ms, 500);
    cr_assert(parse("--pause 1.25"));
    cr_assert_eq(config.pause_ms, 1250);
}

Test(cli, a_dash_a_negative_number_and_all_after_two_dashes_are_words)
{
    cr_assert(parse("- -3 -- --quiet"));
    cr_assert_eq(words.count, 3);
    cr_assert_not(config.quiet);
}

Test(cli, a_mistake_is_named)
{
    static const char *const cases[][2] = {
        {"--job 3", "there is no option --job; see `tool run --help`"},
        {"-qx", "there is no option -x"},
        {"--quiet=yes", "--quiet takes no value"},
        {"--jobs", "--jobs needs a value: --jobs N"},
        {"--seed --quiet", "--seed needs a value"},
        {"--seed=", "--seed: the value is empty"},
        {"--jobs 0", "--jobs: give a whole number from 1"},
        {"--jobs 1,000", "not \"1,000\""},
        {"--jobs 99999999999999999999", "give a whole number"},
        {"--pause -1", "give seconds"},
        {"--pause soon", "not \"soon\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_not(parse(cases[i][0]), "%s", cases[i][0]);
        cr_assert_eq(err.code, ERROR_INPUT);
        EXPECT_MENTION(err.text, cases[i][1]);
    }
}

Test(cli, the_help_comes_from_the_table)
{
    char *help = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&help, &length);
    cli_print_help(&syntax, stream);
    fclose(stream);
    cr_assert_str_eq(help, "Usage: tool run WORD... [OPTION]...\n\nRuns.\n\nOptions:\n"
                           "  -q, --quiet             say less\n"
                           "  -j, --jobs N            how many at once (default 4)\n"
                           "  --pause [SECONDS]       wait between moves (0.5 without a value)\n"
                           "  --seed TEXT             the luck\n"
                           "\nExample:\n  tool run x\n");
    free(help);
}
