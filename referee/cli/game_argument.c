#include "referee/cli/game_argument.h"

#include "common/base/files.h"
#include "common/games/registry.h"

const struct cli_option rules_options[] = {
    {.name = "game",
     .value_name = "PATH",
     .help = "its rules, which a record names only by their hash. They are run, confined",
     .parse = cli_text,
     .offset = offsetof(struct rules_config, path)},
    {0},
};

bool rules_config_load(const struct rules_config *config, const struct game *recorded,
                       struct error *err)
{
    return (!config->path || rules_load(config->path, config->host, err)) &&
           rules_check_at_hand(recorded, err);
}

/* Its settings come last, so that none of them takes the place of one of the command's options. */
static struct cli_syntax with_settings_of(const struct game *game, const struct cli_syntax *syntax,
                                          struct setting_flags *settings)
{
    struct cli_syntax changed = *syntax;
    size_t count = 0;
    for (size_t i = 0; i < CLI_MAX_GROUPS && syntax->groups[i].options; i++) {
        if (syntax->groups[i].options != settings->options)
            changed.groups[count++] = syntax->groups[i];
    }
    setting_flags_free(settings);
    changed.groups[count] = setting_flags_init_for(settings, game);
    setting_flags_add_aliases(settings);
    return changed;
}

bool game_argument_parse(const struct cli_syntax *syntax, int argc, char **argv,
                         struct setting_flags *settings, struct string_list *words,
                         struct error *err)
{
    struct host_config host = {0};
    const char *word = cli_peek(syntax, argc, argv, host_options, &host);
    if (!word || game_find(word, err) || !(strchr(word, '/') || path_exists(word)))
        return cli_parse(syntax, argc, argv, words, err);

    const struct game *game = rules_load(word, &host, err);
    if (!game)
        return false;
    struct cli_syntax changed = settings ? with_settings_of(game, syntax, settings) : *syntax;
    if (!cli_parse(&changed, argc, argv, words, err))
        return false;
    if (words->count == 0 || strcmp(words->items[0], word) != 0)
        return cli_refuse(syntax, err, "name the game before its settings");
    free(words->items[0]);
    words->items[0] = alloc_text(game->name);
    return true;
}
