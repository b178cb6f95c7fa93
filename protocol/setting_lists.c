#include "protocol/setting_lists.h"

#include <stdlib.h>

enum {
    MOST_VARIANTS = 1000,
};

static int compare_settings(const void *left, const void *right)
{
    const int64_t *a = ((const struct settings *)left)->values;
    const int64_t *b = ((const struct settings *)right)->values;
    for (size_t i = 0; i < SETTINGS_MAX_VALUES; i++) {
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    }
    return 0;
}

static bool add_variant(const struct setting_flags *flags, const struct game *game,
                        struct setting_variants *variants, struct error *err)
{
    struct settings settings;
    struct setting_flags own = *flags;
    /* The file is read, and warned about, only once. */
    if (variants->count > 0)
        own.config_path = NULL;
    if (!setting_flags_apply(&own, game, 0, &settings, err))
        return false;
    for (const struct setting *line = game->settings; line->name && variants->count > 0; line++) {
        if (line->kind == SETTING_LINE)
            memcpy(&settings.values[line->index], &variants->items[0].values[line->index],
                   setting_part_count(line) * sizeof settings.values[0]);
    }
    for (size_t i = 0; i < variants->count; i++) {
        if (compare_settings(&variants->items[i], &settings) == 0)
            return true;
    }
    if (variants->count == MOST_VARIANTS)
        return error_set(err, ERROR_INPUT, "the lists make over %d combinations", MOST_VARIANTS);
    variants->items = alloc_resize(variants->items, variants->count + 1, sizeof settings);
    variants->items[variants->count++] = settings;
    return settings_check(game, &settings, err);
}

static bool expand_from(size_t flag, struct setting_flags *flags, const struct game *game,
                        struct setting_variants *variants, struct error *err)
{
    if (!flags->options[flag].name)
        return add_variant(flags, game, variants, err);
    const char *list = flags->values[flag];
    if (!list)
        return expand_from(flag + 1, flags, game, variants, err);

    struct string_list values = string_list_split(list, ',');
    bool expanded = true;
    for (size_t i = 0; expanded && i < values.count; i++) {
        flags->values[flag] = values.items[i];
        expanded = expand_from(flag + 1, flags, game, variants, err);
    }
    flags->values[flag] = list;
    string_list_free(&values);
    return expanded;
}

bool setting_variants_expand(const struct setting_flags *flags, const struct game *game,
                             struct setting_variants *variants, struct error *err)
{
    struct setting_flags working = *flags;
    if (!expand_from(0, &working, game, variants, err))
        return false;
    qsort(variants->items, variants->count, sizeof *variants->items, compare_settings);
    return true;
}

void setting_variants_write(const struct setting_variants *variants, const struct game *game,
                            struct buffer *out)
{
    for (size_t i = 0; i < variants->count; i++)
        settings_write(game, &variants->items[i], out);
}

void setting_variants_free(struct setting_variants *variants)
{
    free(variants->items);
    *variants = (struct setting_variants){0};
}
