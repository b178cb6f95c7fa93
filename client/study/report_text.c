#include "client/study/report.h"

#include "client/study/wording.h"
#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>

enum {
    GAP = 2,
};

/* The same at every point, so that the eye can run down a column. */
struct column {
    int decimals;
    int mean_width;
    int margin_width;
    int width;
};

struct layout {
    size_t name_width;
    struct column columns[MEASURES_MAX];
};

static const char plus_minus[] = " ±";

/* The longer side, where the interval is lopsided. */
static double margin_of(struct estimate estimate)
{
    return fmax(estimate.high - estimate.mean, estimate.mean - estimate.low);
}

static void widen(int *width, int needed)
{
    if (needed > *width)
        *width = needed;
}

static int figure_width(const struct column *column)
{
    return column->mean_width + (int)text_count_characters(plus_minus) + column->margin_width;
}

static struct column fit_column(const struct study *study, size_t measure)
{
    struct column column = {.decimals = wording_decimals(study, measure)};
    for (size_t point = 0; point < study->point_count; point++) {
        for (unsigned i = 0; i < study->lineup.count; i++) {
            struct estimate estimate = study_estimate(study, point, i, measure);
            widen(&column.mean_width, snprintf(NULL, 0, "%.*f", column.decimals, estimate.mean));
            widen(&column.margin_width,
                  snprintf(NULL, 0, "%.*f", column.decimals, margin_of(estimate)));
        }
    }
    column.width = figure_width(&column);
    widen(&column.width, (int)strlen(study->measures.items[measure]->title));
    return column;
}

static struct layout fit(const struct study *study)
{
    struct layout layout = {.name_width = strlen("Bot")};
    for (unsigned i = 0; i < study->lineup.count; i++) {
        size_t width = text_count_characters(study->lineup.contenders[i].name);
        if (width > layout.name_width)
            layout.name_width = width;
    }
    for (size_t i = 0; i < study->measures.count; i++)
        layout.columns[i] = fit_column(study, i);
    return layout;
}

static void write_titles(const struct study *study, const struct layout *layout, struct buffer *out)
{
    buffer_printf(out, "%-*s  Seats", (int)layout->name_width, "Bot");
    for (size_t i = 0; i < study->measures.count; i++) {
        const struct measure *measure = study->measures.items[i];
        if (!measure->is_of_game)
            buffer_printf(out, "%*s", GAP + layout->columns[i].width, measure->title);
    }
    buffer_append_char(out, '\n');
}

static void write_row(const struct study *study, const struct layout *layout, size_t point,
                      unsigned contender, struct buffer *out)
{
    const char *name = study->lineup.contenders[contender].name;
    buffer_append_text(out, name);
    buffer_repeat(out, ' ', layout->name_width - text_count_characters(name));
    buffer_printf(out, "  %5u",
                  lineup_count_seats(&study->lineup, contender, study->points[point].players));
    for (size_t i = 0; i < study->measures.count; i++) {
        if (study->measures.items[i]->is_of_game)
            continue;
        const struct column *column = &layout->columns[i];
        struct estimate estimate = study_estimate(study, point, contender, i);
        buffer_printf(out, "%*.*f%s%-*.*f",
                      GAP + column->width - figure_width(column) + column->mean_width,
                      column->decimals, estimate.mean, plus_minus, column->margin_width,
                      column->decimals, margin_of(estimate));
    }
    while (out->bytes[out->length - 1] == ' ')
        out->length--;
    buffer_append_char(out, '\n');
}

static void write_point(const struct study *study, const struct layout *layout, size_t point,
                        struct buffer *out)
{
    char *heading = wording_point(study, point);
    buffer_printf(out, "\n%s", heading);
    free(heading);
    for (size_t i = 0; i < study->measures.count; i++) {
        if (!study->measures.items[i]->is_of_game)
            continue;
        struct estimate estimate = study_estimate(study, point, 0, i);
        int decimals = layout->columns[i].decimals;
        buffer_printf(out, "; %s %.*f%s%.*f", study->measures.items[i]->title, decimals,
                      estimate.mean, plus_minus, decimals, margin_of(estimate));
    }
    buffer_append_char(out, '\n');
    write_titles(study, layout, out);
    for (unsigned i = 0; i < study->lineup.count; i++)
        write_row(study, layout, point, i, out);
}

static void write_line(const char *label, char *text, struct buffer *out)
{
    buffer_printf(out, "%s%s\n", label, text);
    free(text);
}

void report_text(const struct study *study, struct buffer *out)
{
    write_line("", wording_headline(study), out);
    write_line("Bots: ", wording_bots(study), out);
    write_line("Settings: ", wording_settings(study), out);
    buffer_append_text(out,
                       "Each figure is a mean for one seat in one game, ± its 95% interval.\n");
    struct layout layout = fit(study);
    for (size_t point = 0; point < study->point_count; point++)
        write_point(study, &layout, point, out);
}
