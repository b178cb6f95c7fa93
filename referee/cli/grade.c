/* referee grade */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "referee/cli/commands.h"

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
     .help = "where each entry's page goes (default: NAME-feedback beside NAME.db, or feedback)",
     .parse = cli_text,
     .offset = offsetof(struct grade_config, feedback_path)},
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

static char *choose_feedback_path(const struct grade_config *config)
{
    const char *db = config->run.db;
    if (config->feedback_path || !db)
        return alloc_text(config->feedback_path ? config->feedback_path : "feedback");
    size_t length = strlen(db) - (text_ends_with(db, ".db") ? strlen(".db") : 0);
    return alloc_printf("%.*s-feedback", (int)length, db);
}

static bool gather(struct grading *grading, const struct string_list *words, struct error *err)
{
    struct tournament_run *run = &grading->run;
    run->is_marking = true;
    run->libraries = &grading->scheme.libraries;
    run_add_input(run, grading->scheme_path);
    run_add_input(run, grading->config->settings.config_path);
    if (!grade_plan_outputs(grading, err) ||
        !run_gather(run, words->items + 1, words->count - 1, err))
        return false;
    grading->students = run->entrants.count;
    if (grading->students == 0)
        return error_set(err, ERROR_INPUT,
                         "there is nothing to mark; name BOTs, or a folder of them with --entries");
    grade_plan_pages(grading);
    return grade_add_opponents(grading, err);
}

/* The scheme is no term of the file: each game's id holds all of it that bears on that game. */
static bool plan(struct grading *grading, struct error *err)
{
    if (!run_open(&grading->run, "grade", err) || !grade_keep_others(grading, err))
        return false;
    grade_list_fixtures(grading);
    return run_plan(&grading->run, &grading->fixtures, grading->fixtures.count, err);
}

static bool play(struct grading *grading, struct error *err)
{
    if (!grading->config->run.db)
        error_warn("without --db FILE no game is kept, to carry on from or to show on appeal");
    bool played = grade_run_checks(grading, err) &&
                  (grading->fixtures.count == 0 || run_play(&grading->run, err));
    return played || error_prefix(err, "no marks were written");
}

static bool execute(struct grade_config *config, const struct string_list *words, struct error *err)
{
    const struct game *game = game_find(words->items[0], err);
    if (!game || config->print_scheme)
        return game && print_scheme(config, game, err);
    struct grading grading = {
        .config = config,
        .run = {.config = &config->run, .game = game},
        .scheme_path =
            config->scheme_path ? alloc_text(config->scheme_path) : grade_default_scheme(game, err),
        .feedback_path = choose_feedback_path(config),
    };
    bool done = grading.scheme_path && grade_read_scheme(&grading, err) &&
                gather(&grading, words, err) && plan(&grading, err);
    if (done && config->run.dry_run)
        done = grade_run_checks(&grading, err);
    else if (done)
        done = play(&grading, err) && grade_report(&grading, err);
    run_close(&grading.run);
    scheme_free(&grading.scheme);
    free(grading.scheme_path);
    free(grading.feedback_path);
    free(grading.first_copy);
    free(grading.seeds);
    return done;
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
                   {"Running", run_options, &config.run},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.budgets},
                   {"Hosting", host_options, &config.run.host}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count >= 1 || cli_refuse(&syntax, &err, "name a game and its entries")) &&
                execute(&config, &words, &err);
    string_list_free(&words);
    run_config_free(&config.run);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
