#include "referee/grading/scheme_terms.h"

#include "common/base/text.h"
#include "referee/grading/scheme_lines.h"

enum {
    BUDGET_DECIMALS = 3,
    BUDGET_UNIT = 1000,
    LARGEST_BUDGET = 1000000,
};

/* `scale` is how many of the stored unit make one `unit`, which may follow the number. */
static bool read_limit(const char *value, const char *unit, int64_t scale, int64_t *limit,
                       struct error *err)
{
    if (scheme_word_is(value, "none")) {
        *limit = NO_LIMIT;
        return true;
    }
    size_t length = strlen(value) - (text_ends_with(value, unit) ? strlen(unit) : 0);
    while (length > 0 && value[length - 1] == ' ')
        length--;
    AUTO_FREE char *number = alloc_text_part(value, length);
    int64_t thousandths = 0;
    bool read = scheme_number(number, BUDGET_DECIMALS, 1, (int64_t)LARGEST_BUDGET * BUDGET_UNIT,
                              &thousandths, err);
    if (read)
        *limit = (thousandths * scale + BUDGET_UNIT / 2) / BUDGET_UNIT;
    return read;
}

static bool read_seats(const char *value, uint32_t *seats, struct error *err)
{
    *seats = 0;
    if (scheme_word_is(value, "all"))
        return true;
    AUTO(string_list) words = scheme_words(value, " ,");
    bool read = words.count > 0 || error_set(err, ERROR_INPUT, "give seats from 0, or \"all\"");
    for (size_t i = 0; read && i < words.count; i++) {
        int64_t seat;
        read = scheme_number(words.items[i], 0, 0, GAME_MAX_PLAYERS - 1, &seat, err);
        *seats |= read ? UINT32_C(1) << seat : 0;
    }
    return read;
}

static bool read_setting(const struct setting *setting, const char *value,
                         struct settings *settings, struct error *err)
{
    AUTO(string_list) words = scheme_words(value, " ");
    return settings_set(setting, (const char *const *)words.items, words.count, settings, err);
}

static bool refuse_key(const struct game *game, const char *key, const char *other_keys,
                       struct error *err)
{
    AUTO(buffer) known = {0};
    buffer_append_text(&known, other_keys);
    text_list_add(&known, "games, seats, cpu, wall, memory, opponent-cpu, opponent-wall, "
                          "opponent-memory");
    for (const struct setting *setting = game->settings; setting->name; setting++)
        text_list_add(&known, setting->name);
    return error_set(err, ERROR_INPUT, "there is no key \"%.40s\" here; choose one of %s", key,
                     buffer_text(&known));
}

bool scheme_terms_set(const struct game *game, const char *key, const char *value,
                      const char *other_keys, struct scheme_terms *terms, struct error *err)
{
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (scheme_word_is(key, setting->name))
            return read_setting(setting, value, &terms->settings, err);
    }
    const char *of_opponent = scheme_key_after(key, "opponent");
    const char *limit = of_opponent ? of_opponent : key;
    struct budget *budget = of_opponent ? &terms->opponent_budget : &terms->budget;
    bool read;
    if (scheme_word_is(key, "games"))
        read = scheme_number(value, 0, 1, SCHEME_MAX_GAMES, &terms->games, err);
    else if (scheme_word_is(key, "seats"))
        read = read_seats(value, &terms->seats, err);
    else if (scheme_word_is(limit, "cpu"))
        read = read_limit(value, "s", MS_PER_SECOND, &budget->cpu_ms, err);
    else if (scheme_word_is(limit, "wall"))
        read = read_limit(value, "s", MS_PER_SECOND, &budget->wall_ms, err);
    else if (scheme_word_is(limit, "memory"))
        read = read_limit(value, "mb", KB_PER_MB, &budget->memory_kb, err);
    else
        return refuse_key(game, key, other_keys, err);
    return read || error_prefix(err, "%s", key);
}

/* The words of the text, with "size = 8," as one word and without its comma. */
static struct string_list split_pairs(const char *text)
{
    AUTO(buffer) tight = {0};
    char last = ' ';
    for (; *text; text++) {
        bool touches_sign = last == '=' || text[strspn(text, " ")] == '=';
        bool is_idle = *text == ' ' ? touches_sign : *text == ',' && strchr(" ", text[1]);
        if (is_idle)
            continue;
        last = *text;
        buffer_append_char(&tight, last);
    }
    struct string_list pairs = scheme_words(buffer_text(&tight), " ");
    return pairs;
}

bool scheme_terms_set_all(const struct game *game, const char *text, struct scheme_terms *terms,
                          struct error *err)
{
    AUTO(string_list) pairs = split_pairs(text);
    bool read = true;
    for (size_t i = 0; read && i < pairs.count; i++) {
        char *value = pairs.items[i];
        const char *key = strsep(&value, "=");
        if (!value)
            read = error_set(err, ERROR_INPUT,
                             "\"%.40s\" is not KEY=VALUE; a line names one opponent, as in "
                             "\"play = random games=4\"",
                             key);
        for (size_t earlier = 0; read && earlier < i; earlier++)
            read = !scheme_word_is(key, pairs.items[earlier]) ||
                   error_set(err, ERROR_INPUT, "%.40s is given twice", key);
        read = read && scheme_terms_set(game, key, value, "", terms, err);
    }
    return read;
}

void scheme_terms_override(const struct scheme_overrides *overrides, struct scheme_terms *terms)
{
    for (size_t i = 0; i < SETTINGS_MAX_VALUES; i++) {
        if (overrides->is_set[i])
            terms->settings.values[i] = overrides->settings.values[i];
    }
    if (overrides->budget.cpu_ms)
        terms->budget.cpu_ms = overrides->budget.cpu_ms;
    if (overrides->budget.wall_ms)
        terms->budget.wall_ms = overrides->budget.wall_ms;
    if (overrides->budget.memory_kb)
        terms->budget.memory_kb = overrides->budget.memory_kb;
}
