#include "client/study/wording.h"

#include "common/base/text.h"

char *wording_headline(const struct study *study)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s: %zu games", study->game->title, study_count_games(study));
    if (study->point_count > 1)
        buffer_printf(&text, " in a sweep of %zu points", study->point_count);
    return buffer_take(&text);
}

char *wording_bots(const struct study *study)
{
    struct buffer text = {0};
    for (unsigned i = 0; i < study->lineup.count; i++) {
        const struct contender *contender = &study->lineup.contenders[i];
        text_list_add(&text, contender->name);
        if (strcmp(contender->name, contender->spelled) != 0)
            buffer_printf(&text, " (%s)", contender->spelled);
    }
    return buffer_take(&text);
}

static void write_part(const struct study *study, const struct setting *setting, unsigned part,
                       struct buffer *out)
{
    int64_t value = study->points[0].settings.values[setting->index + part];
    if (sweep_varies(&study->sweep, setting->index + part))
        buffer_append_char(out, '*');
    else if (setting->kind == SETTING_CHOICE)
        buffer_append_text(out, setting->choices[value]);
    else
        buffer_append_decimal(out, value, setting_part_decimals(&setting->parts[part]));
}

char *wording_settings(const struct study *study)
{
    struct buffer text = {0};
    for (const struct setting *setting = study->game->settings; setting->name; setting++) {
        text_list_add(&text, setting->name);
        for (unsigned part = 0; part < setting_part_count(setting); part++) {
            buffer_append_char(&text, ' ');
            write_part(study, setting, part, &text);
        }
    }
    return buffer_take(&text);
}

char *wording_point(const struct study *study, size_t point)
{
    struct buffer text = {0};
    sweep_write_point(&study->sweep, point, NULL, &text);
    buffer_printf(&text, "%s%zu games on %zu seeds", text.length > 0 ? ": " : "",
                  study_games_at(&study->points[point]), study->points[point].seeds);
    return buffer_take(&text);
}

int wording_decimals(const struct study *study, size_t measure)
{
    if (study->measures.items[measure]->kind != MEASURE_AMOUNT)
        return 1;
    for (size_t point = 0; point < study->point_count; point++) {
        for (unsigned i = 0; i < study->lineup.count; i++) {
            if (study_estimate(study, point, i, measure).mean >= 10)
                return 1;
        }
    }
    return 2;
}
