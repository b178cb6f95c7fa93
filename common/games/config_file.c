/* Each line of the file is a keyword and its numbers. settings_set reads and checks the numbers. */
#include "common/games/config_file.h"

#include "common/base/encoding.h"
#include "common/base/text.h"
#include "common/games/game.h"

struct reader {
    const struct game *game;
    struct settings settings;
    unsigned line;
    unsigned lines_read;                    /* those with a keyword */
    unsigned given_on[SETTINGS_MAX_VALUES]; /* the line of each setting, by its index, or 0 */
    unsigned unsound_since; /* the line from which on the settings fail together, or 0 */
};

static bool refuse_keyword(const struct game *game, const char *keyword, struct error *err)
{
    AUTO(buffer) known = {0};
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (setting->kind == SETTING_LINE)
            text_list_add(&known, setting->name);
    }
    return error_set(err, ERROR_INPUT, "unknown keyword \"%.40s\"; a line begins with one of %s",
                     keyword, buffer_text(&known));
}

/* Keeps track of the line to blame if the lines do not fit together. */
static void note_soundness(struct reader *reader)
{
    struct error ignored;
    if (settings_check(reader->game, &reader->settings, &ignored))
        reader->unsound_since = 0;
    else if (reader->unsound_since == 0)
        reader->unsound_since = reader->line;
}

static bool read_line(struct reader *reader, char *line, struct error *err)
{
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    const char *keyword = strtok_r(line, " ", &rest);
    if (!keyword)
        return true;
    const struct setting *setting = settings_find(reader->game, keyword);
    if (!setting || setting->kind != SETTING_LINE)
        return refuse_keyword(reader->game, keyword, err);
    if (reader->given_on[setting->index])
        return error_set(err, ERROR_INPUT, "%s is repeated from line %u; keep one of the two",
                         setting->name, reader->given_on[setting->index]);

    /* Words beyond the room are only counted, since settings_set refuses that count unread. */
    const char *words[SETTING_MAX_PARTS] = {0};
    size_t count = 0;
    for (const char *word; (word = strtok_r(NULL, " ", &rest)); count++) {
        if (count < COUNT_OF(words))
            words[count] = word;
    }
    if (!settings_set(setting, words, count, &reader->settings, err))
        return false;
    reader->given_on[setting->index] = reader->line;
    reader->lines_read++;
    note_soundness(reader);
    return true;
}

static bool read_lines(struct reader *reader, char *text, struct error *err)
{
    for (reader->line = 1; text; reader->line++) {
        if (!read_line(reader, strsep(&text, "\n"), err))
            return error_prefix(err, "line %u", reader->line);
    }
    if (reader->lines_read == 0)
        return error_set(err, ERROR_INPUT,
                         "it has no lines to read; each should be a keyword and its numbers");
    return settings_check(reader->game, &reader->settings, err) ||
           error_prefix(err, "line %u", reader->unsound_since);
}

/* A file replaces all the lines, also those that it leaves out. */
static void reset_lines(const struct game *game, struct settings *settings)
{
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        for (unsigned i = 0; setting->kind == SETTING_LINE && i < setting_part_count(setting); i++)
            settings->values[setting->index + i] = setting->parts[i].fallback;
    }
    settings_clear_lines(game, settings);
}

static void warn_of_defaults(const struct reader *reader, struct buffer *warnings)
{
    for (const struct setting *setting = reader->game->settings; setting->name; setting++) {
        if (setting->kind != SETTING_LINE || setting->zero_if_missing ||
            reader->given_on[setting->index])
            continue;
        buffer_printf(warnings, "there is no %s line, so the default is used: %s ", setting->name,
                      setting->name);
        settings_describe(setting, &reader->settings, warnings);
        buffer_append_char(warnings, '\n');
    }
}

bool config_file_parse(const struct game *game, const char *bytes, size_t length,
                       struct settings *settings, struct buffer *warnings, struct error *err)
{
    if (!settings_have_lines(game))
        return error_set(err, ERROR_INPUT, "%s has no configuration file; leave out --config",
                         game->name);
    if (length > CONFIG_FILE_MAX_BYTES)
        return error_set(err, ERROR_INPUT,
                         "it is too large for a configuration file, which has at most %d bytes",
                         CONFIG_FILE_MAX_BYTES);
    AUTO_FREE char *decoded = encoding_decode(bytes, length, err);
    if (!decoded)
        return false;
    AUTO_FREE char *text = encoding_simplify_spacing(decoded);

    struct reader reader = {.game = game, .settings = *settings};
    reset_lines(game, &reader.settings);
    if (!read_lines(&reader, text, err))
        return false;
    warn_of_defaults(&reader, warnings);
    *settings = reader.settings;
    return true;
}
