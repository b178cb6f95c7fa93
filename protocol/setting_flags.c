#include "protocol/setting_flags.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/games/config_file.h"
#include "common/games/registry.h"

#include <assert.h>
#include <stdlib.h>

static char *flag_name(const char *setting_name)
{
    char *name = alloc_text(setting_name);
    for (char *mark = name; (mark = strchr(mark, '_'));)
        *mark = '-';
    return name;
}

/* The index of a setting's flag, or of the first free place. */
static size_t find_flag(const struct setting_flags *flags, const char *setting_name)
{
    char *name = flag_name(setting_name);
    size_t index = 0;
    while (flags->options[index].name && strcmp(flags->options[index].name, name) != 0)
        index++;
    free(name);
    return index;
}

static const char *keep(struct setting_flags *flags, char *text)
{
    string_list_adopt(&flags->texts, text);
    return text;
}

static void add_help(struct setting_flags *flags, struct cli_option *option, const char *help)
{
    const char *earlier = option->help;
    option->help =
        keep(flags, alloc_printf("%s%s%s", earlier ? earlier : "", earlier ? "; " : "", help));
}

static void add_setting(struct setting_flags *flags, const struct game *game,
                        const struct setting *setting)
{
    size_t index = find_flag(flags, setting->name);
    assert(index + 1 < SETTING_FLAGS_MAX);
    struct cli_option *option = &flags->options[index];
    if (!option->name)
        *option = (struct cli_option){
            .name = keep(flags, flag_name(setting->name)),
            .value_name = setting->kind == SETTING_NUMBER ? "N" : "WORD",
            .parse = cli_text,
            .offset = offsetof(struct setting_flags, values) + index * sizeof flags->values[0],
        };
    struct settings defaults = settings_default(game);
    struct buffer help = {0};
    buffer_printf(&help, "%s: %s (default ", game->name, setting->help);
    settings_describe(setting, &defaults, &help);
    buffer_append_char(&help, ')');
    add_help(flags, option, buffer_text(&help));
    buffer_free(&help);
}

static void add_config(struct setting_flags *flags, const struct game *game)
{
    struct cli_option *option = &flags->options[find_flag(flags, "config")];
    option->name = "config";
    option->value_name = "FILE";
    option->parse = cli_text;
    option->offset = offsetof(struct setting_flags, config_path);
    add_help(flags, option, keep(flags, alloc_printf("%s: a configuration file", game->name)));
}

static void add_game(struct setting_flags *flags, const struct game *game)
{
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (setting->kind != SETTING_LINE)
            add_setting(flags, game, setting);
    }
    if (settings_have_lines(game))
        add_config(flags, game);
}

struct cli_group setting_flags_init_for(struct setting_flags *flags, const struct game *game)
{
    *flags = (struct setting_flags){0};
    add_game(flags, game);
    return (struct cli_group){"Settings", flags->options, flags};
}

struct cli_group setting_flags_init(struct setting_flags *flags)
{
    struct cli_group group = setting_flags_init_for(flags, all_games[0]);
    for (const struct game *const *game = all_games + 1; *game; game++)
        add_game(flags, *game);
    return group;
}

void setting_flags_add_aliases(struct setting_flags *flags)
{
    size_t count = find_flag(flags, "");
    assert(2 * count < SETTING_FLAGS_MAX);
    for (size_t i = 0; i < count; i++) {
        const char *name = flags->options[i].name;
        struct cli_option *alias = &flags->options[count + i];
        *alias = flags->options[i];
        alias->name = keep(flags, alloc_printf("game-%s", name));
        alias->help = keep(flags, alloc_printf("the same, where --%s has another meaning", name));
    }
}

bool setting_flags_any(const struct setting_flags *flags)
{
    for (size_t i = 0; flags->options[i].name; i++) {
        if (flags->values[i])
            return true;
    }
    return flags->config_path != NULL;
}

void setting_flags_free(struct setting_flags *flags)
{
    string_list_free(&flags->texts);
}

const char **setting_flags_value(struct setting_flags *flags, const char *setting_name)
{
    size_t index = find_flag(flags, setting_name);
    return flags->options[index].name ? &flags->values[index] : NULL;
}

static bool apply_config(const char *path, const struct game *game, struct settings *settings,
                         struct error *err)
{
    struct buffer bytes = {0};
    struct buffer warnings = {0};
    bool applied = file_read(path, CONFIG_FILE_MAX_BYTES, &bytes, err) &&
                   (config_file_parse(game, bytes.bytes, bytes.length, settings, &warnings, err) ||
                    error_prefix(err, "%s", path));
    struct string_list lines = string_list_split(buffer_text(&warnings), '\n');
    for (size_t i = 0; applied && i < lines.count; i++) {
        if (*lines.items[i])
            error_warn("%s: %s", path, lines.items[i]);
    }
    string_list_free(&lines);
    buffer_free(&warnings);
    buffer_free(&bytes);
    return applied;
}

static bool apply_flag(const struct setting_flags *flags, size_t index, const struct game *game,
                       struct settings *settings, struct error *err)
{
    const char *flag = flags->options[index].name;
    const char *const *value = &flags->values[index];
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (find_flag(flags, setting->name) == index)
            return settings_set(setting, value, 1, settings, err) ||
                   error_prefix(err, "--%s", flag);
    }
    char fixed_players[16];
    snprintf(fixed_players, sizeof fixed_players, "%u", game->players(settings));
    if (strcmp(flag, "players") != 0)
        return error_set(err, ERROR_INPUT, "%s has no setting --%s; leave it out", game->name,
                         flag);
    return strcmp(*value, fixed_players) == 0 ||
           error_set(err, ERROR_INPUT, "%s is for %s players; leave out --players", game->name,
                     fixed_players);
}

static bool apply_players(const struct setting_flags *flags, const struct game *game,
                          unsigned players, struct settings *settings, struct error *err)
{
    const struct setting *setting = settings_find(game, "players");
    bool is_given = setting && flags->values[find_flag(flags, setting->name)];
    if (setting && !is_given) {
        const struct setting_part *part = &setting->parts[0];
        if (players < part->least || players > part->most)
            return error_set(err, ERROR_INPUT,
                             "%s is for %d to %d players: name that many bots, not %u", game->name,
                             (int)part->least, (int)part->most, players);
        settings->values[setting->index] = players;
    }
    if (game->players(settings) == players)
        return true;
    return error_set(err, ERROR_INPUT, "%s is for %u players%s: name that many bots, not %u",
                     game->name, game->players(settings), is_given ? " with --players" : "",
                     players);
}

bool setting_flags_apply(const struct setting_flags *flags, const struct game *game,
                         unsigned players, struct settings *settings, struct error *err)
{
    *settings = settings_default(game);
    for (size_t i = 0; flags->options[i].name; i++) {
        if (flags->values[i] && !apply_flag(flags, i, game, settings, err))
            return false;
    }
    return (players == 0 || apply_players(flags, game, players, settings, err)) &&
           (!flags->config_path || apply_config(flags->config_path, game, settings, err)) &&
           settings_check(game, settings, err);
}
