/* referee goats: the Mountain Goats course's way to start a game. */
#include "common/games/goats/goats.h"
#include "protocol/setting_flags.h"
#include "referee/cli/commands.h"
#include "referee/cli/terminal/narrator.h"

static bool play(const struct local_match_config *config, const struct viewer_config *display,
                 const struct setting_flags *flags, const struct string_list *words,
                 struct error *err)
{
    const char *players = words->items[0];
    struct settings asked = settings_default(&goats_game);
    if (!settings_set(settings_find(&goats_game, "players"), &players, 1, &asked, err))
        return error_prefix(err, "NP");
    unsigned files = (unsigned)words->count - 1;
    if (goats_game.players(&asked) != files)
        return error_set(err, ERROR_INPUT, "NP is %s, so name %s files, not %u", players, players,
                         files);

    struct settings settings;
    struct narrator narrator = plain_narrator;
    return setting_flags_apply(flags, &goats_game, files, &settings, err) &&
           narrator_play(&narrator, display, config,
                         local_match_timeline(config, &goats_game, &settings), words->items + 1,
                         err);
}

int command_goats(int argc, char **argv)
{
    struct local_match_config config = {0};
    struct viewer_config display = {0};
    struct setting_flags flags;
    const struct cli_syntax syntax = {
        .command = "referee goats",
        .arguments = "NP FILE...",
        .summary =
            "Plays Mountain Goats with NP players, and prints the turns and the final table. "
            "Each FILE holds an R\nfunction of (cp, dice, Gs, TL), or is FILE:function, or "
            "any other BOT.",
        .example = "referee goats 3 playerSmith.R playerJones.txt greedy",
        .groups = {{"Options", local_match_options, &config},
                   setting_flags_init_for(&flags, &goats_game),
                   {"Budgets", budget_options, &config.budgets},
                   {"Display", viewer_options, &display},
                   {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count >= 2 ||
                 cli_refuse(&syntax, &err, "give the number of players, and a file for each")) &&
                play(&config, &display, &flags, &words, &err);
    setting_flags_free(&flags);
    return cli_exit_status(done, &err);
}
