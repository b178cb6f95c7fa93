#include "client/study/report.h"

#include "client/study/wording.h"
#include "common/base/text_table.h"

#include <math.h>

/* The same at every point, so that the eye can run down a column. */
struct format {
    int decimals;
    int margin_width;
};

/* The longer side, where the interval is lopsided. */
static double margin_of(struct estimate estimate)
{
    return fmax(estimate.high - estimate.mean, estimate.mean - estimate.low);
}

static struct format fit_format(const struct study *study, size_t measure)
{
    double most = 0;
    for (size_t point = 0; point < study->point_count; point++) {
        for (unsigned i = 0; i < study->lineup.count; i++)
            most = fmax(most, margin_of(study_estimate(study, point, i, measure)));
    }
    int decimals = wording_decimals(study, measure);
    return (struct format){decimals, snprintf(NULL, 0, "%.*f", decimals, most)};
}

static void add_headings(struct text_table *table, const struct study *study,
                         const struct format *formats, size_t point)
{
    AUTO(buffer) heading = {0};
    for (size_t i = 0; i < study->measures.count; i++) {
        struct estimate estimate = study_estimate(study, point, 0, i);
        if (study->measures.items[i]->is_of_game)
            buffer_printf(&heading, "; %s %.*f ±%.*f", study->measures.items[i]->title,
                          formats[i].decimals, estimate.mean, formats[i].decimals,
                          margin_of(estimate));
    }
    AUTO_FREE char *games = wording_point(study, point);
    text_table_add(table, TEXT_SPANNING, " ");
    text_table_end_row(table);
    text_table_add(table, TEXT_SPANNING, "%s%s", games, buffer_text(&heading));
    text_table_end_row(table);

    text_table_add(table, TEXT_LEFT, "Bot");
    text_table_add(table, TEXT_RIGHT, "Seats");
    for (size_t i = 0; i < study->measures.count; i++) {
        if (!study->measures.items[i]->is_of_game)
            text_table_add(table, TEXT_RIGHT, "%s", study->measures.items[i]->title);
    }
    text_table_end_row(table);
}

static void add_row(struct text_table *table, const struct study *study,
                    const struct format *formats, size_t point, unsigned contender)
{
    text_table_add(table, TEXT_LEFT, "%s", study->lineup.contenders[contender].name);
    text_table_add(table, TEXT_RIGHT, "%u",
                   lineup_count_seats(&study->lineup, contender, study->points[point].players));
    for (size_t i = 0; i < study->measures.count; i++) {
        struct estimate estimate = study_estimate(study, point, contender, i);
        if (!study->measures.items[i]->is_of_game)
            text_table_add(table, TEXT_RIGHT, "%.*f ±%-*.*f", formats[i].decimals, estimate.mean,
                           formats[i].margin_width, formats[i].decimals, margin_of(estimate));
    }
    text_table_end_row(table);
}

void report_text(const struct study *study, struct buffer *out)
{
    AUTO_FREE char *headline = wording_headline(study);
    AUTO_FREE char *bots = wording_bots(study);
    AUTO_FREE char *settings = wording_settings(study);
    buffer_printf(out, "%s\nBots: %s\nSettings: %s\n", headline, bots, settings);
    buffer_append_text(out,
                       "Each figure is a mean for one seat in one game, ± its 95% interval.\n");
    struct format formats[MEASURES_MAX] = {0};
    for (size_t i = 0; i < study->measures.count; i++)
        formats[i] = fit_format(study, i);
    struct text_table table = {0};
    for (size_t point = 0; point < study->point_count; point++) {
        add_headings(&table, study, formats, point);
        for (unsigned i = 0; i < study->lineup.count; i++)
            add_row(&table, study, formats, point, i);
    }
    text_table_write(&table, &(struct text_style){.out = out});
}
