/* referee grade */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/games/registry.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"

#include <stdlib.h>

static const struct cli_option options[] = {
    {.name = "scheme",
     .value_name = "FILE",
     .help = "the opponents, games and weights (default: the game's own scheme)",
     .parse = cli_text,
     .offset = offsetof(struct grade_config, scheme_path)},
    {.name = "print-scheme",
     .help = "print the game's own scheme, to copy and edit, and mark nothing",
     .parse = cli_switch,
     .offset = offsetof(struct grade_config, print_scheme)},
    {.name = "csv",
     .value_name = "FILE",
     .help = "save the marks for a spreadsheet; - prints them",
     .parse = cli_text,
     .offset = offsetof(struct grade_config, csv_path)},
    {.name = "feedback",
     .value_name = "DIR",
     .help = "where each student's page goes; FILE.zip packs them for Moodle or Canvas (default: "
             "NAME-feedback beside NAME.db, or feedback)",
     .parse = cli_text,
     .offset = offsetof(struct grade_config, feedback_path)},
    {.name = "replays",
     .help = "put whole games and their seeds on the pages, once resubmission has closed",
     .parse = cli_switch,
     .offset = offsetof(struct grade_config, has_replays)},
    {.name = "gradescope",
     .value_name = "FILE",
     .help = "write one entry's mark as the results.json of Gradescope's autograder; - prints it",
     .parse = cli_text,
     .offset = offsetof(struct grade_config, gradescope_path)},
    {.name = "json",
     .help = "print the marks as JSON",
     .parse = cli_switch,
     .offset = offsetof(struct grade_config, json)},
    {0},
};

static bool print_scheme(const struct grade_config *config, const struct game *game,
                         struct error *err)
{
    if (config->scheme_path)
        return error_set(err, ERROR_INPUT,
                         "--print-scheme shows the game's own scheme; leave out --scheme");
    char *path = grade_default_scheme(game, err);
    char *text = path ? file_read_text(path, GRADE_SCHEME_MAX_BYTES, err) : NULL;
    bool is_read = text != NULL;
    fputs(is_read ? text : "", stdout);
    free(text);
    free(path);
    return is_read;
}

static bool execute(struct grade_config *config, const struct string_list *words, struct error *err)
{
    const struct game *game = game_find(words->items[0], err);
    if (!game || config->print_scheme)
        return game && print_scheme(config, game, err);
    return grade_class(config, game, words, err);
}

int command_grade(int argc, char **argv)
{
    struct grade_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee grade",
        .arguments = "GAME BOT...",
        .summary = "Marks each entry against fixed opponents alone, and writes a feedback page for "
                   "it. A setting or a\nbudget given here replaces the scheme's in every game.",
        .example = "referee grade cachex --entries submissions --db marks.db --csv marks.csv",
        .groups = {{"Entries", entrants_options, &config.run.entrants},
                   {"Marks", options, &config},
                   {"Gradebook", gradebook_options, &config.run.entrants.gradebook},
                   {"Running", run_options, &config.run},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.budgets},
                   {"Hosting", host_options, &config.run.host}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = game_argument_parse(&syntax, argc, argv, &config.settings, &words, &err) &&
                (words.count >= 1 || cli_refuse(&syntax, &err, "name a game and its entries")) &&
                execute(&config, &words, &err);
    string_list_free(&words);
    run_config_free(&config.run);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
