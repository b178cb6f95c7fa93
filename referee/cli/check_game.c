/* referee check-game */
#include "common/games/registry.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/rules/trial.h"

#include <inttypes.h>

static const struct cli_option options[] = {
    {.name = "games",
     .value_name = "N",
     .help = "random games with the fewest players, and with the most",
     .fallback = "20",
     .parse = cli_positive},
    {0},
};

static void print_summary(const struct trial_summary *summary, unsigned players)
{
    printf("%u players: %u games of %" PRIu32 " to %" PRIu32
           " turns, with up to %zu legal actions. Wins by seat:",
           players, summary->games, summary->fewest_turns, summary->most_turns,
           summary->most_legal);
    for (unsigned seat = 0; seat < players; seat++)
        printf(" %u", summary->wins[seat]);
    puts(".");
    fflush(stdout);
}

static bool try_table(const struct game *game, const struct settings *settings, unsigned games,
                      struct error *err)
{
    struct trial_summary summary;
    if (!trial_play(game, settings, games, &summary, err))
        return false;
    print_summary(&summary, game->players(settings));
    if (summary.cut_off == summary.games)
        return error_set(err, ERROR_INPUT,
                         "the rules do not end: every game was cut off at most_turns (%u). Have "
                         "to_move() give None once the game is over, or raise most_turns",
                         game->turn_limit);
    if (summary.cut_off > 0)
        error_warn("%u of these games did not end, and were cut off at most_turns (%u)",
                   summary.cut_off, game->turn_limit);
    return true;
}

static bool check_game(const char *name, struct setting_flags *flags, unsigned games,
                       struct error *err)
{
    const struct game *game = game_find(name, err);
    if (!game || game->rules)
        return error_set(err, ERROR_INPUT,
                         "give the path of a game that staff wrote, not \"%.64s\"; `referee "
                         "new-game` makes one",
                         name);
    struct settings fewest;
    if (!setting_flags_apply(flags, game, 0, &fewest, err))
        return false;
    struct settings most = fewest;
    const struct setting *players = settings_find(game, "players");
    if (!*setting_flags_value(flags, players->name))
        most.values[players->index] = players->parts[0].most;
    bool holds =
        try_table(game, &fewest, games, err) &&
        (game->players(&most) == game->players(&fewest) || try_table(game, &most, games, err));
    if (holds)
        printf(
            "The rules of %s hold in these games: they end, repeat from a seed, and give JSON.\n",
            game->name);
    else /* A result, with exit status 1. */
        err->code = ERROR_SYSTEM;
    return holds;
}

int command_check_game(int argc, char **argv)
{
    int64_t games = 0;
    struct host_config host = {0};
    struct setting_flags settings = {0};
    const struct cli_syntax syntax = {
        .command = "referee check-game",
        .arguments = "GAME",
        .summary =
            "Plays seeded random games by the rules in a file or a folder, each twice and some "
            "with a forfeit.\nThe exit status is 1 if they fail.",
        .example = "referee check-game mygame",
        .groups = {{"Options", options, &games}, {"Hosting", host_options, &host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = game_argument_parse(&syntax, argc, argv, &settings, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one game")) &&
                check_game(words.items[0], &settings, (unsigned)games, &err);
    setting_flags_free(&settings);
    return cli_exit_status(done, &err);
}
