/* referee tournament */
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/tournament/tournament_terms.h"

static bool parse_format(const char *text, void *field, struct error *err)
{
    struct tournament_config *config = field;
    config->is_gauntlet = strcmp(text, "gauntlet") == 0;
    config->format = strcmp(text, swiss_format.name) == 0      ? &swiss_format
                     : strcmp(text, knockout_format.name) == 0 ? &knockout_format
                                                               : NULL;
    return config->is_gauntlet || config->format || strcmp(text, "round-robin") == 0 ||
           error_set(err, ERROR_INPUT,
                     "give round-robin, swiss, knockout or gauntlet, not \"%.40s\"", text);
}

static const struct cli_option options[] = {
    {.name = "format",
     .value_name = "WORD",
     .help = "round-robin, swiss, knockout, or gauntlet: only the tables that hold the first BOT",
     .fallback = "round-robin",
     .parse = parse_format},
    {.name = "seeding",
     .value_name = "DB",
     .help =
         "seed a knockout by these standings; without BOTs or --entries, take their entries too",
     .parse = cli_text,
     .offset = offsetof(struct tournament_config, seeding_path)},
    {.name = "top",
     .value_name = "N",
     .help = "let only the best N seeds into a knockout",
     .parse = cli_positive,
     .offset = offsetof(struct tournament_config, top)},
    {.name = "rounds",
     .value_name = "N",
     .help = "how often every group plays in every seat rotation, or the rounds of a Swiss "
             "(default: the file's, or 1, or enough for a Swiss to find a winner)",
     .parse = cli_positive,
     .offset = offsetof(struct tournament_config, rounds)},
    {.name = "games-each",
     .value_name = "N",
     .help = "make a round of balanced tables, with N games for each entry and setting, not of "
             "every group",
     .parse = cli_positive,
     .offset = offsetof(struct tournament_config, games_each)},
    {.name = "openings",
     .value_name = "N",
     .help = "start each group's games from the same N random moves",
     .parse = cli_count,
     .offset = offsetof(struct tournament_config, openings)},
    {.name = "sprt",
     .value_name = "ELO0,ELO1",
     .help = "with two bots: stop once it is decided whether the first leads by ELO0 or by ELO1",
     .parse = sprt_watch_parse,
     .offset = offsetof(struct tournament_config, sprt)},
    {.name = "wait",
     .value_name = "SECONDS",
     .help = "with --listen: how long a remote entry is awaited before it forfeits its games",
     .fallback = "300",
     .parse = cli_seconds,
     .offset = offsetof(struct tournament_config, run.wait_ms)},
    {0},
};

int command_tournament(int argc, char **argv)
{
    struct tournament_config config = {.libraries.allows_course_list = true};
    const struct cli_syntax syntax = {
        .command = "referee tournament",
        .arguments = "GAME BOT...",
        .summary =
            "Plays the entries against each other, each from a frozen copy, and prints the "
            "standings. A setting\nmay be a list (--size 8,9), and then every value is played.",
        .example = "referee tournament cachex --entries submissions --size 8,9 --db class.db",
        .groups = {{"Entries", entrants_options, &config.run.entrants},
                   {"Format", options, &config},
                   {"Running", run_options, &config.run},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.budgets},
                   {"Libraries", library_options, &config.libraries},
                   {"Standings", standings_options, &config.standings},
                   {"Gradebook", gradebook_options, &config.run.entrants.gradebook},
                   {"Remote entries", server_options, &config.run.server},
                   {"Encryption", encryption_options, &config.run.server},
                   {"The page", web_options, &config.run.web},
                   {"Hosting", host_options, &config.run.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = game_argument_parse(&syntax, argc, argv, &config.settings, &words, &err) &&
                (words.count >= 1 || cli_refuse(&syntax, &err, "name a game and its entries")) &&
                tournament_hold(&config, &words, &err);
    run_config_free(&config.run);
    library_rule_free(&config.libraries);
    setting_flags_free(&config.settings);
    sprt_watch_free(&config.sprt);
    return cli_exit_status(done, &err);
}
