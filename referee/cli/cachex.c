/* referee cachex: stands in for the course's `python -m referee N RED BLUE`. */
#include "common/games/cachex/cachex.h"
#include "common/base/number.h"
#include "common/base/output.h"
#include "common/entry/bot_word.h"
#include "referee/cli/commands.h"
#include "referee/cli/terminal/cachex_narrator.h"

struct cachex_config {
    struct local_match_config match;
    struct viewer_config viewer;
    int64_t delay_ms;
    int64_t verbosity;
    bool debug;
    bool colour;
    bool colourless;
    bool ascii;
    bool version;
};

static bool parse_delay(const char *text, void *ms, struct error *err)
{
    if (text[0] != '-')
        return cli_seconds(text, ms, err);
    bool parsed = cli_seconds(text + 1, ms, err);
    *(int64_t *)ms = -*(int64_t *)ms;
    return parsed;
}

static bool parse_verbosity(const char *text, void *level, struct error *err)
{
    return (cli_count(text, level, err) && *(int64_t *)level <= CACHEX_LABELLED_BOARDS) ||
           error_set(err, ERROR_INPUT, "give 0, 1, 2 or 3, not \"%.40s\"", text);
}

/* To the course, 0 is no limit. */
static const char *zero_as_none(const char *text)
{
    int64_t value;
    return number_parse(text, 0, &value) == NUMBER_OK && value == 0 ? "none" : text;
}

static bool parse_time(const char *text, void *list, struct error *err)
{
    return budget_parse_seconds(zero_as_none(text), list, err);
}

static bool parse_space(const char *text, void *list, struct error *err)
{
    return budget_parse_megabytes(zero_as_none(text), list, err);
}

static const struct cli_option options[] = {
    {.name = "time",
     .letter = 't',
     .value_name = "SECONDS",
     .help = "CPU time for each player",
     .fallback = "none",
     .implied = "60",
     .parse = parse_time,
     .offset = offsetof(struct cachex_config, match.budgets.cpu_ms)},
    {.name = "space",
     .letter = 's',
     .value_name = "MB",
     .help = "memory for each player",
     .fallback = "none",
     .implied = "100",
     .parse = parse_space,
     .offset = offsetof(struct cachex_config, match.budgets.memory_kb)},
    {.name = "delay",
     .letter = 'd',
     .value_name = "SECONDS",
     .help = "pause after each turn; below 0, wait for Enter",
     .implied = "0.5",
     .parse = parse_delay,
     .offset = offsetof(struct cachex_config, delay_ms)},
    {.name = "verbosity",
     .letter = 'v',
     .value_name = "0..3",
     .help = "0: the result; 1: the moves too; 2: the board too; 3: a board with coordinates",
     .fallback = "2",
     .implied = "3",
     .parse = parse_verbosity,
     .offset = offsetof(struct cachex_config, verbosity)},
    {.name = "debug",
     .letter = 'D',
     .help = "the same as -v 3",
     .parse = cli_switch,
     .offset = offsetof(struct cachex_config, debug)},
    {.name = "logfile",
     .letter = 'l',
     .value_name = "FILE",
     .help = "write the moves and the result there; - prints only them",
     .implied = "game.log",
     .parse = cli_text,
     .offset = offsetof(struct cachex_config, match.game_log_path)},
    {.name = "colour",
     .letter = 'c',
     .help = "draw in colour, even if not on a terminal",
     .parse = cli_switch,
     .offset = offsetof(struct cachex_config, colour)},
    {.name = "colourless",
     .letter = 'C',
     .help = "draw without colour",
     .parse = cli_switch,
     .offset = offsetof(struct cachex_config, colourless)},
    {.name = "unicode",
     .letter = 'u',
     .help = "draw with symbols beyond ASCII",
     .parse = cli_switch,
     .offset = offsetof(struct cachex_config, viewer.unicode)},
    {.name = "ascii",
     .letter = 'a',
     .help = "draw with ASCII alone, as is the default",
     .parse = cli_switch,
     .offset = offsetof(struct cachex_config, ascii)},
    {.name = "version",
     .letter = 'V',
     .help = "print the version",
     .parse = cli_switch,
     .offset = offsetof(struct cachex_config, version)},
    {0},
};

static bool play(struct cachex_config *config, const struct string_list *words, struct error *err)
{
    struct settings settings = settings_default(&cachex_game);
    const char *size = words->items[0];
    if (!settings_set(settings_find(&cachex_game, "size"), &size, 1, &settings, err))
        return false;

    const char *log_path = config->match.game_log_path;
    struct cachex_narrator teller = {
        .verbosity =
            config->debug ? CACHEX_LABELLED_BOARDS : (enum cachex_verbosity)config->verbosity,
        .delay_ms = config->delay_ms,
        .colour = config->colour || (!config->colourless && stream_wants_colour(stdout)),
    };
    if (output_is_standard(log_path))
        teller.verbosity = CACHEX_SILENT;
    cachex_narrator_init(&teller);
    AUTO(string_list) bots = {0};
    string_list_adopt(&bots, bot_word_from_course(words->items[1]));
    string_list_adopt(&bots, bot_word_from_course(words->items[2]));
    struct timeline *timeline = local_match_timeline(&config->match, &cachex_game, &settings);
    bool played =
        narrator_play(&teller.narrator, &config->viewer, &config->match, timeline, bots.items, err);
    if (teller.log.length > 0)
        played = output_write(log_path, OUTPUT_GAME_LOG, &teller.log, err) && played;
    buffer_free(&teller.log);
    return played;
}

static bool run(const struct cli_syntax *syntax, struct cachex_config *config,
                const struct string_list *words, struct error *err)
{
    if (config->version)
        return puts("referee " REFEREE_VERSION) >= 0;
    if (words->count != 3)
        return cli_refuse(syntax, err, "give the board's size and two players");
    if (config->colour && config->colourless)
        return cli_refuse(syntax, err, "give --colour or --colourless, not both");
    if (config->viewer.unicode && config->ascii)
        return cli_refuse(syntax, err, "give --unicode or --ascii, not both");
    if (local_match_prints_record(&config->match) && config->match.game_log_path)
        return cli_refuse(syntax, err, "give %s or --logfile, not both",
                          config->match.json ? "--json" : "--record -");
    return play(config, words, err);
}

int command_cachex(int argc, char **argv)
{
    struct cachex_config config = {.match.host.opens_folders = true};
    const struct cli_syntax syntax = {
        .command = "referee cachex",
        .arguments = "N RED BLUE",
        .summary = "Stands in for the Cachex course's `python -m referee N RED BLUE`. A player is "
                   "a package, a module\nor a path, with :Class if its class is not Player; or any "
                   "other BOT.",
        .example = "referee cachex 8 my_team greedy -t 64 -s 100 -l",
        .groups = {{"The course's options", options, &config},
                   {"Further options", local_match_options, &config.match},
                   {"Hosting", host_options, &config.match.host}},
    };
    AUTO(string_list) words = {0};
    struct error err = {0};
    bool done = cli_parse(&syntax, argc, argv, &words, &err) && run(&syntax, &config, &words, &err);
    return cli_exit_status(done, &err);
}
