/* referee contest */
#include "referee/contest/contest.h"

#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/course/deadline.h"

static bool parse_closes(const char *text, void *field, struct error *err)
{
    struct deadline deadline = {0};
    *(int64_t *)field = CONTEST_NEVER_CLOSES;
    if (strcmp(text, "never") == 0)
        return true;
    if (!deadline_set_due(&deadline, text, err))
        return false;
    *(int64_t *)field = date_in_zone(deadline.due, &deadline.zone);
    return true;
}

static const struct cli_option options[] = {
    {.name = "db",
     .value_name = "FILE",
     .help = "keep the submissions and the results there; the same command carries on",
     .parse = cli_text,
     .offset = offsetof(struct contest_config, run.db)},
    {.name = "roster",
     .value_name = "CSV",
     .help = "who may sign in: the columns `name` and `password`, and perhaps `team` and `role`",
     .parse = cli_text,
     .offset = offsetof(struct contest_config, network.roster_path)},
    {.name = "closes",
     .value_name = "TIME",
     .help = "take no uploads after it, such as \"2027-05-11 23:00 +10:00\", or never (default: as "
             "in the last run)",
     .parse = parse_closes,
     .offset = offsetof(struct contest_config, closes)},
    {.name = "lan",
     .help = "listen on every address of this machine, not only on the loopback",
     .parse = cli_switch,
     .offset = offsetof(struct contest_config, network.lan)},
    {.name = "jobs",
     .letter = 'j',
     .value_name = "N",
     .help = "checks and matches at once (default: the cores)",
     .parse = cli_positive,
     .offset = offsetof(struct contest_config, run.jobs)},
    {0},
};

int command_contest(int argc, char **argv)
{
    struct contest_config config = {.libraries.allows_course_list = true,
                                    .closes = CONTEST_CLOSES_AS_STORED};
    const struct cli_syntax syntax = {
        .command = "referee contest",
        .arguments = "GAME [BOT...]",
        .summary = "Takes the teams' uploads, checks each, and plays those that pass on a ladder, "
                   "until it is stopped.\nThe BOTs stand on the ladder too.",
        .example = "referee contest cachex random greedy --db contest.db --roster roster.csv "
                   "--web 8080",
        .groups = {{"Options", options, &config},
                   {"The page", web_options, &config.run.web},
                   {"Encryption", encryption_options, &config.network},
                   setting_flags_init(&config.settings),
                   {"Budgets", budget_options, &config.budgets},
                   {"Libraries", library_options, &config.libraries},
                   {"Hosting", host_options, &config.run.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = game_argument_parse(&syntax, argc, argv, &config.settings, &words, &err) &&
                ((words.count >= 1 && config.run.db && config.network.roster_path &&
                  web_is_wanted(&config.run.web)) ||
                 cli_refuse(&syntax, &err, "name a game, and give --db, --roster and --web")) &&
                contest_hold(&config, &words, &err);
    library_rule_free(&config.libraries);
    setting_flags_free(&config.settings);
    return cli_exit_status(done, &err);
}
