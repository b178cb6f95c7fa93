/* Settings to and from JSON. Values are turned into words, so that one reader checks them all. */
#include "common/games/settings.h"

#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/games/game.h"

#include <stdlib.h>

enum {
    WORD_SIZE = 64,
};

/* The shortest decimal that is this number, so that 0.1 is not read as 0.0999... */
static void spell_real(double number, char word[static WORD_SIZE])
{
    for (int decimals = 0; decimals <= 17; decimals++) {
        snprintf(word, WORD_SIZE, "%.*f", decimals, number);
        if (strtod(word, NULL) == number)
            return;
    }
}

static bool spell(const struct setting *setting, const json_t *value, char word[static WORD_SIZE],
                  struct error *err)
{
    bool is_word = setting->kind == SETTING_CHOICE || setting->kind == SETTING_TEXT;
    if (is_word && json_is_string(value))
        text_copy(word, WORD_SIZE, json_string_value(value));
    else if (setting->kind == SETTING_SWITCH && json_is_boolean(value))
        text_copy(word, WORD_SIZE, json_is_true(value) ? "true" : "false");
    else if (is_word || setting->kind == SETTING_SWITCH)
        return error_set(err, ERROR_INPUT, "%s must be %s", setting->name,
                         is_word ? "a string" : "true or false");
    else if (json_is_integer(value))
        snprintf(word, WORD_SIZE, "%lld", json_integer_value(value));
    else if (json_is_real(value))
        spell_real(json_real_value(value), word);
    else
        return error_set(err, ERROR_INPUT, "%s must be %s", setting->name,
                         setting->kind == SETTING_LINE ? "an array of numbers" : "a number");
    return true;
}

bool settings_set_json(const struct setting *setting, const json_t *value,
                       struct settings *settings, struct error *err)
{
    bool is_line = setting->kind == SETTING_LINE;
    if (is_line && !json_is_array(value))
        return error_set(err, ERROR_INPUT, "%s must be an array of numbers", setting->name);

    char spelled[SETTING_MAX_PARTS][WORD_SIZE];
    const char *words[SETTING_MAX_PARTS];
    size_t count = is_line ? json_array_size(value) : 1;
    for (size_t i = 0; i < count && i < SETTING_MAX_PARTS; i++) {
        if (!spell(setting, is_line ? json_array_get(value, i) : value, spelled[i], err))
            return false;
        words[i] = spelled[i];
    }
    return settings_set(setting, words, count, settings, err);
}

static bool refuse_unknown(const struct game *game, const char *name, struct error *err)
{
    AUTO(buffer) known = {0};
    for (const struct setting *setting = game->settings; setting->name; setting++)
        text_list_add(&known, setting->name);
    return error_set(err, ERROR_INPUT, "%s has no setting \"%.40s\"; it has %s", game->name, name,
                     buffer_text(&known));
}

/* Any game may be told its number of players, even one that has no choice in it. */
static bool restates_players(const struct game *game, const char *name, const json_t *value,
                             const struct settings *settings)
{
    return strcmp(name, "players") == 0 && json_integer_value(value) == game->players(settings);
}

bool settings_from_json(const struct game *game, const json_t *json, struct settings *settings,
                        struct error *err)
{
    *settings = settings_default(game);
    if (!json || json_is_null(json))
        return true;
    if (!json_is_object(json))
        return error_set(err, ERROR_INPUT, "settings must be an object");

    bool cleared = false;
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)json, name, value) {
        const struct setting *setting = settings_find(game, name);
        if (!setting && restates_players(game, name, value, settings))
            continue;
        if (!setting || strcmp(setting->name, name) != 0)
            return refuse_unknown(game, name, err);
        if (setting->zero_if_missing && !cleared) {
            settings_clear_lines(game, settings);
            cleared = true;
        }
        if (!settings_set_json(setting, value, settings, err))
            return false;
    }
    return settings_check(game, settings, err);
}

void settings_write_value(const struct setting *setting, const int64_t *parts, struct buffer *out)
{
    if (setting->kind == SETTING_CHOICE) {
        writer_string(out, setting->choices[parts[0]]);
    } else if (setting->kind == SETTING_TEXT) {
        writer_string(out, (const char *)parts);
    } else if (setting->kind == SETTING_SWITCH) {
        writer_bool(out, parts[0]);
    } else if (setting->kind == SETTING_NUMBER) {
        writer_decimal(out, parts[0], setting_part_decimals(&setting->parts[0]));
    } else {
        writer_begin_array(out);
        for (unsigned i = 0; i < setting_part_count(setting); i++)
            writer_decimal(out, parts[i], setting_part_decimals(&setting->parts[i]));
        writer_end_array(out);
    }
}

void settings_write(const struct game *game, const struct settings *settings, struct buffer *out)
{
    writer_begin_object(out);
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        writer_key(out, setting->name);
        settings_write_value(setting, &settings->values[setting->index], out);
    }
    writer_end_object(out);
}
