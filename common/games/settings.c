#include "common/games/settings.h"

#include "common/base/name.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/games/game.h"

#include <strings.h>

unsigned setting_part_count(const struct setting *setting)
{
    unsigned count = 0;
    while (count < SETTING_MAX_PARTS && setting->parts[count].name)
        count++;
    return count;
}

unsigned setting_part_decimals(const struct setting_part *part)
{
    if (part->unit == SETTING_WHOLE)
        return 0;
    return part->unit == SETTING_AMOUNT ? SETTING_AMOUNT_DECIMALS : SETTING_PERCENT_DECIMALS;
}

const struct setting *settings_find(const struct game *game, const char *name)
{
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (strcasecmp(setting->name, name) == 0)
            return setting;
    }
    return NULL;
}

bool settings_have_lines(const struct game *game)
{
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (setting->kind == SETTING_LINE)
            return true;
    }
    return false;
}

struct settings settings_default(const struct game *game)
{
    struct settings settings = {0};
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        for (unsigned i = 0; i < setting_part_count(setting); i++)
            settings.values[setting->index + i] = setting->parts[i].fallback;
    }
    return settings;
}

void settings_clear_lines(const struct game *game, struct settings *settings)
{
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        for (unsigned i = 0; setting->zero_if_missing && i < setting_part_count(setting); i++)
            settings->values[setting->index + i] = 0;
    }
}

static bool refuse_range(const struct setting_part *part, const char *label, const char *word,
                         struct error *err)
{
    AUTO(buffer) range = {0};
    buffer_append_decimal(&range, part->least, setting_part_decimals(part));
    buffer_append_text(&range, " to ");
    buffer_append_decimal(&range, part->most, setting_part_decimals(part));
    bool negative = part->least >= 0 && word[0] == '-';
    return error_set(err, ERROR_INPUT, "%s must be from %s, not %s%.40s", label,
                     buffer_text(&range), negative ? "the negative " : "", word);
}

/* "1,000" is a thousand to some and one to others. */
static bool may_group_thousands(const char *word, enum setting_unit unit)
{
    const char *mark = strpbrk(word, unit == SETTING_WHOLE ? ",." : ",");
    bool zero_before = mark == word || word[0] == '0';
    if (!mark || zero_before || unit == SETTING_PERCENT)
        return false;
    return strcmp(mark + 1, "000") == 0;
}

static bool read_part(const struct setting *setting, const struct setting_part *part,
                      const char *word, int64_t *value, struct error *err)
{
    char label[128];
    if (setting_part_count(setting) == 1)
        snprintf(label, sizeof label, "%s", setting->name);
    else
        snprintf(label, sizeof label, "%s's %s", setting->name, part->name);

    enum number_status status = number_parse(word, setting_part_decimals(part), value);
    bool inexact = status == NUMBER_ROUNDED && part->unit != SETTING_PERCENT;
    if (status == NUMBER_INVALID || (inexact && part->unit == SETTING_WHOLE))
        return error_set(err, ERROR_INPUT, "%s must be a %snumber, not \"%.40s\"", label,
                         part->unit == SETTING_WHOLE ? "whole " : "", word);
    if (inexact)
        return error_set(err, ERROR_INPUT, "%s may have up to three decimals, not %.40s", label,
                         word);
    if (may_group_thousands(word, part->unit))
        return error_set(err, ERROR_INPUT,
                         "%s is %.40s, which reads two ways; write it without the separator", label,
                         word);
    if (status == NUMBER_TOO_LARGE || *value < part->least || *value > part->most)
        return refuse_range(part, label, word, err);
    return true;
}

static const char *const switch_words[] = {"false", "true", NULL};

/* NULL for a setting that is no choice between words. */
static const char *const *choices_of(const struct setting *setting)
{
    return setting->kind == SETTING_SWITCH ? switch_words : setting->choices;
}

static bool read_choice(const struct setting *setting, const char *word, int64_t *value,
                        struct error *err)
{
    AUTO(buffer) known = {0};
    bool found = false;
    for (int64_t i = 0; choices_of(setting)[i] && !found; i++) {
        text_list_add(&known, choices_of(setting)[i]);
        found = strcasecmp(choices_of(setting)[i], word) == 0;
        *value = i;
    }
    if (!found)
        error_set(err, ERROR_INPUT, "%s must be one of %s, not \"%.40s\"", setting->name,
                  buffer_text(&known), word);
    return found;
}

bool settings_read_part(const struct setting *setting, unsigned part, const char *word,
                        int64_t *value, struct error *err)
{
    if (choices_of(setting))
        return read_choice(setting, word, value, err);
    return read_part(setting, &setting->parts[part], word, value, err);
}

static bool refuse_count(const struct setting *setting, size_t word_count, struct error *err)
{
    unsigned count = setting_part_count(setting);
    AUTO(buffer) names = {0};
    for (unsigned i = 0; i < count; i++)
        text_list_add(&names, setting->parts[i].name);
    return error_set(err, ERROR_INPUT, "%s takes %u number%s (%s), not %zu", setting->name, count,
                     count == 1 ? "" : "s", buffer_text(&names), word_count);
}

static bool set_text(const struct setting *setting, const char *text, struct settings *settings,
                     struct error *err)
{
    char bytes[SETTING_MAX_PARTS * sizeof settings->values[0]] = {0};
    if (strlen(text) >= sizeof bytes || (*text && !name_check(text, err)))
        return error_set(err, ERROR_INPUT, "%s must be a line of up to %zu bytes", setting->name,
                         sizeof bytes - 1);
    text_copy(bytes, sizeof bytes, text);
    memcpy(&settings->values[setting->index], bytes, sizeof bytes);
    return true;
}

bool settings_set(const struct setting *setting, const char *const *words, size_t word_count,
                  struct settings *settings, struct error *err)
{
    if (setting->kind == SETTING_TEXT && word_count == 1)
        return set_text(setting, words[0], settings, err);
    unsigned count = setting_part_count(setting);
    bool drops_optional = word_count + 1 == count && setting->parts[word_count].optional;
    if (word_count != count && !drops_optional)
        return refuse_count(setting, word_count, err);

    int64_t parts[SETTING_MAX_PARTS] = {0};
    for (unsigned i = 0; i < count; i++) {
        if (i == word_count)
            parts[i] = setting->parts[i].least;
        else if (!settings_read_part(setting, i, words[i], &parts[i], err))
            return false;
    }
    if (setting->check && !setting->check(parts, err))
        return error_prefix(err, "%s", setting->name);
    memcpy(&settings->values[setting->index], parts, count * sizeof parts[0]);
    return true;
}

bool settings_check(const struct game *game, const struct settings *settings, struct error *err)
{
    return !game->check_settings || game->check_settings(settings, err);
}

void settings_describe(const struct setting *setting, const struct settings *settings,
                       struct buffer *out)
{
    if (setting->kind == SETTING_TEXT) {
        buffer_append_text(out, (const char *)&settings->values[setting->index]);
        return;
    }
    for (unsigned i = 0; i < setting_part_count(setting); i++) {
        int64_t value = settings->values[setting->index + i];
        if (i > 0)
            buffer_append_char(out, ' ');
        if (choices_of(setting))
            buffer_append_text(out, choices_of(setting)[value]);
        else
            buffer_append_decimal(out, value, setting_part_decimals(&setting->parts[i]));
    }
}
