/* Reads the text of a --vary. */
#include "client/study/sweep.h"

#include "common/base/number.h"
#include "common/base/string_list.h"

#include <stdlib.h>
#include <strings.h>

static const struct setting_part *part_of(struct sweep_key key)
{
    return &key.setting->parts[key.part];
}

static void write_key(struct sweep_key key, struct buffer *out)
{
    buffer_append_text(out, key.setting->name);
    if (key.setting->kind == SETTING_LINE)
        buffer_printf(out, ".%s", part_of(key)->name);
}

static bool refuse_key(const struct game *game, const struct setting *meant, const char *word,
                       struct error *err)
{
    AUTO(buffer) known = {0};
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        for (unsigned part = 0; (!meant || setting == meant) && part < setting_part_count(setting);
             part++) {
            buffer_append_text(&known, known.length > 0 ? ", " : "");
            write_key((struct sweep_key){setting, part}, &known);
        }
    }
    return error_set(err, ERROR_INPUT, "%s has no number \"%.64s\"; choose from %s", game->name,
                     word, buffer_text(&known));
}

/* SETTING.PART, or SETTING alone if it has one part. It may be spelled as its flag is. */
static bool read_key(const struct game *game, const char *word, struct sweep_key *key,
                     struct error *err)
{
    const char *dot = strchrnul(word, '.');
    AUTO_FREE char *name = alloc_text_part(word, (size_t)(dot - word));
    for (char *dash = name; (dash = strchr(dash, '-'));)
        *dash = '_';
    key->setting = settings_find(game, name);

    unsigned parts = key->setting ? setting_part_count(key->setting) : 0;
    for (key->part = 0; key->part < parts; key->part++) {
        if (*dot ? strcasecmp(part_of(*key)->name, dot + 1) == 0 : parts == 1)
            return true;
    }
    refuse_key(game, key->setting, word, err);
    return false;
}

static bool are_alike(struct sweep_key left, struct sweep_key right)
{
    return part_of(left)->unit == part_of(right)->unit &&
           left.setting->choices == right.setting->choices;
}

/* The axis joins the sweep with its first key. So, as no key comes twice, neither array fills up.
 */
static bool add_key(struct sweep *sweep, size_t index, const struct game *game, const char *word,
                    struct error *err)
{
    struct sweep_key key;
    if (!read_key(game, word, &key, err))
        return false;
    if (sweep_varies(sweep, key.setting->index + key.part))
        return error_set(err, ERROR_INPUT, "%s is varied twice; list all its values at once", word);
    sweep->axis_count = index + 1;
    struct sweep_axis *axis = &sweep->axes[index];
    if (axis->key_count > 0 && !are_alike(axis->keys[0], key))
        return error_set(err, ERROR_INPUT,
                         "%s and %s are different kinds of number; vary each by itself", axis->name,
                         word);
    axis->keys[axis->key_count++] = key;

    struct buffer name = {0};
    if (axis->name)
        buffer_printf(&name, "%s,", axis->name);
    write_key(key, &name);
    free(axis->name);
    axis->name = buffer_take(&name);
    return true;
}

/* It must be within the bounds of every key. */
static bool read_value(const struct sweep_axis *axis, const char *word, int64_t *value,
                       struct error *err)
{
    for (size_t i = 0; i < axis->key_count; i++) {
        if (!settings_read_part(axis->keys[i].setting, axis->keys[i].part, word, value, err))
            return false;
    }
    return true;
}

static bool add_value(struct sweep *sweep, struct sweep_axis *axis, int64_t value,
                      struct error *err)
{
    for (size_t i = 0; i < axis->count; i++) {
        if (axis->values[i] == value)
            return true;
    }
    axis->values = alloc_resize(axis->values, axis->count + 1, sizeof value);
    axis->values[axis->count++] = value;
    return sweep_count_points(sweep) <= SWEEP_MAX_POINTS ||
           error_set(err, ERROR_INPUT,
                     "a study has at most %d points; take fewer values or larger steps",
                     SWEEP_MAX_POINTS);
}

static bool read_step(const struct sweep_axis *axis, const char *word, int64_t *step,
                      struct error *err)
{
    unsigned decimals = setting_part_decimals(part_of(axis->keys[0]));
    if (number_parse(word, decimals, step) == NUMBER_OK && *step > 0)
        return true;
    if (decimals == 0)
        return error_set(err, ERROR_INPUT, "the step must be a whole number above 0, not \"%.40s\"",
                         word);
    return error_set(err, ERROR_INPUT,
                     "the step must be above 0, with up to %u decimals, not \"%.40s\"", decimals,
                     word);
}

/* VALUE, FIRST..LAST or FIRST..LAST:STEP. The text is cut up in place. */
static bool add_item(struct sweep *sweep, struct sweep_axis *axis, char *item, struct error *err)
{
    int64_t value = 0;
    char *dots = strstr(item, "..");
    if (!dots || axis->keys[0].setting->kind == SETTING_CHOICE)
        return read_value(axis, item, &value, err) && add_value(sweep, axis, value, err);

    const char *last_word = dots + 2;
    char *colon = strchr(last_word, ':');
    *dots = '\0';
    if (colon)
        *colon = '\0';
    int64_t last = 0;
    int64_t step;
    if (last_word[0] == '.')
        return error_set(err, ERROR_INPUT, "a range has two dots, as in 0..30 or 0..0.5:0.1");
    if (!read_value(axis, item, &value, err) || !read_value(axis, last_word, &last, err) ||
        !read_step(axis, colon ? colon + 1 : "1", &step, err))
        return false;
    if (value > last)
        return error_set(err, ERROR_INPUT, "a range goes upwards: write %s..%s", last_word, item);
    for (; add_value(sweep, axis, value, err); value += step) {
        if (last - value < step)
            return true;
    }
    return false;
}

bool sweep_add(struct sweep *sweep, const struct game *game, const char *text, struct error *err)
{
    const char *sign = strchr(text, '=');
    if (!sign || sign == text || !sign[1])
        return error_set(err, ERROR_INPUT,
                         "write KEY=VALUES, where the values are a list such as 2,4,8 or a range "
                         "such as 0..30:5");
    AUTO_FREE char *key_text = alloc_text_part(text, (size_t)(sign - text));
    AUTO(string_list) keys = string_list_split(key_text, ',');
    AUTO(string_list) items = string_list_split(sign + 1, ',');
    size_t index = sweep->axis_count;
    bool added = true;
    for (size_t i = 0; added && i < keys.count; i++)
        added = add_key(sweep, index, game, keys.items[i], err);
    for (size_t i = 0; added && i < items.count; i++)
        added = add_item(sweep, &sweep->axes[index], items.items[i], err);
    return added;
}
