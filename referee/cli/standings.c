/* referee standings */
#include "referee/cli/commands.h"
#include "referee/ratings/standings_view.h"

static const struct cli_option game_options[] = {
    {.name = "game",
     .value_name = "GAME",
     .help = "the game to show, if the file holds several",
     .parse = cli_text},
    {0},
};

int command_standings(int argc, char **argv)
{
    const char *game = NULL;
    struct standings_config config = {0};
    const struct cli_syntax syntax = {
        .command = "referee standings",
        .arguments = "DB",
        .summary = "Ranks the entries in a results file, by Elo with 95% intervals. The file may "
                   "be that of\na tournament that is still running.",
        .example = "referee standings class.db --share 20 --csv marks.csv",
        .groups = {{"Games", game_options, &game}, {"Standings", standings_options, &config}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one results file")) &&
                standings_show_file(words.items[0], game, &config, &err);
    return cli_exit_status(done, &err);
}
