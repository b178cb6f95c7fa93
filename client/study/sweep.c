#include "client/study/sweep.h"

#include <stdlib.h>

void sweep_free(struct sweep *sweep)
{
    for (size_t i = 0; i < sweep->axis_count; i++) {
        free(sweep->axes[i].name);
        free(sweep->axes[i].values);
    }
}

static size_t count_points_from(const struct sweep *sweep, size_t first_axis)
{
    size_t count = 1;
    for (size_t axis = first_axis; axis < sweep->axis_count; axis++)
        count *= sweep->axes[axis].count;
    return count;
}

size_t sweep_count_points(const struct sweep *sweep)
{
    return count_points_from(sweep, 0);
}

size_t sweep_stride(const struct sweep *sweep, size_t axis)
{
    return count_points_from(sweep, axis + 1);
}

size_t sweep_step(const struct sweep *sweep, size_t axis, size_t point)
{
    return point / sweep_stride(sweep, axis) % sweep->axes[axis].count;
}

bool sweep_varies(const struct sweep *sweep, unsigned index)
{
    for (const struct sweep_axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count;
         axis++) {
        for (size_t i = 0; i < axis->key_count; i++) {
            if (axis->keys[i].setting->index + axis->keys[i].part == index)
                return true;
        }
    }
    return false;
}

bool sweep_apply(const struct sweep *sweep, size_t point, const struct game *game,
                 struct settings *settings, struct error *err)
{
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const struct sweep_axis *axis = &sweep->axes[i];
        for (const struct sweep_key *key = axis->keys; key < axis->keys + axis->key_count; key++)
            settings->values[key->setting->index + key->part] =
                axis->values[sweep_step(sweep, i, point)];
    }
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        if (setting->check && !setting->check(&settings->values[setting->index], err))
            return error_prefix(err, "%s", setting->name);
    }
    return settings_check(game, settings, err);
}

void sweep_write_value(const struct sweep_axis *axis, size_t step, struct buffer *out)
{
    const struct setting *setting = axis->keys[0].setting;
    if (setting->kind == SETTING_CHOICE)
        buffer_append_text(out, setting->choices[axis->values[step]]);
    else
        buffer_append_decimal(out, axis->values[step],
                              setting_part_decimals(&setting->parts[axis->keys[0].part]));
}

void sweep_write_point(const struct sweep *sweep, size_t point, const struct sweep_axis *left_out,
                       struct buffer *out)
{
    const char *separator = "";
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (&sweep->axes[i] == left_out)
            continue;
        buffer_printf(out, "%s%s = ", separator, sweep->axes[i].name);
        sweep_write_value(&sweep->axes[i], sweep_step(sweep, i, point), out);
        separator = ", ";
    }
}
