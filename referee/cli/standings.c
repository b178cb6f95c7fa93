/* referee standings */
#include "common/base/text.h"
#include "common/games/registry.h"
#include "referee/cli/commands.h"
#include "referee/ratings/standings_view.h"

#include <stdlib.h>

static const struct cli_option game_options[] = {
    {.name = "game",
     .value_name = "GAME",
     .help = "the game to show, if the file holds several",
     .parse = cli_text},
    {0},
};

/* Those with results, and a tournament's own even before it has any. */
static bool list_games(struct store *store, struct string_list *games, struct error *err)
{
    char *own = NULL;
    if (!store_list_games(store, games, err) || !store_get_term(store, "game", &own, err))
        return false;
    if (own && !string_list_has(games, own))
        string_list_add(games, own);
    free(own);
    return true;
}

static const struct game *choose_game(const char *path, const struct string_list *games,
                                      const char *wanted, struct error *err)
{
    if (wanted && !game_find(wanted, err))
        return NULL;
    if (wanted ? string_list_has(games, wanted) : games->count == 1)
        return game_find(wanted ? wanted : games->items[0], err);

    struct buffer known = {0};
    for (size_t i = 0; i < games->count; i++)
        text_list_add(&known, games->items[i]);
    if (games->count == 0)
        error_set(err, ERROR_INPUT, "%s holds no results yet", path);
    else if (wanted)
        error_set(err, ERROR_INPUT, "%s holds no games of %s, only of %s", path, wanted,
                  buffer_text(&known));
    else
        error_set(err, ERROR_INPUT, "%s holds several games (%s); choose one with --game", path,
                  buffer_text(&known));
    buffer_free(&known);
    return NULL;
}

static bool show(const char *path, const char *wanted, const struct standings_config *config,
                 struct error *err)
{
    struct output_plan plan = {0};
    output_plan_input(&plan, path);
    standings_plan_outputs(config, &plan);
    struct store *store = output_plan_check(&plan, err) ? store_open(path, STORE_READ, err) : NULL;
    if (!store)
        return false;
    struct string_list games = {0};
    const struct game *game =
        list_games(store, &games, err) ? choose_game(path, &games, wanted, err) : NULL;
    bool shown = game && standings_show(store, game, config, err);
    string_list_free(&games);
    store_close(store);
    return shown;
}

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
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one results file")) &&
                show(words.items[0], game, &config, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
