/* One measure along one axis of a sweep: a line for each bot, named at its end. */
#include "client/study/chart_kinds.h"

#include "common/base/string_list.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 440,
    LEAST_PLOT_WIDTH = 270,
    LEAST_PLOT_HEIGHT = 200,
    INSET = 10,     /* of the first and last values, from the plot's sides */
    LABEL_GAP = 18, /* from the plot to a name's marker */
    GAP = 9,
    MOST_MARKED = 25, /* with more values than this, markers would hide the line */
};

struct plot {
    const struct study *study;
    size_t measure;
    struct svg_scale scale;
    const struct sweep_axis *axis;
    size_t steps[SWEEP_MAX_POINTS]; /* the axis's, from left to right */
    size_t first_point;
    size_t stride;
    unsigned series_count;
    bool has_names; /* a measure of the whole game has one line, and no name */
    double left;
    double right;
    double bottom;
};

static struct estimate estimate_at(const struct plot *plot, unsigned series, size_t step)
{
    return study_estimate(plot->study, plot->first_point + plot->steps[step] * plot->stride, series,
                          plot->measure);
}

/* The values stand at equal distances, so that a list such as 1,10,1000 can be read. */
static double x_of(const struct plot *plot, size_t step)
{
    double length = plot->right - plot->left - 2 * INSET;
    return plot->left + INSET + length * (double)step / (double)(plot->axis->count - 1);
}

static double y_of(const struct plot *plot, double value)
{
    return plot->bottom - (plot->bottom - SVG_PLOT_TOP) * svg_scale_share(plot->scale, value);
}

static void draw_scale(const struct plot *plot, struct buffer *out)
{
    for (unsigned tick = 0; tick <= plot->scale.steps; tick++) {
        double y = y_of(plot, tick * plot->scale.step);
        AUTO_FREE char *label = svg_scale_label(plot->scale, tick);
        svg_grid_line(out, plot->left, y, plot->right, y);
        svg_text(out, plot->left - SVG_TEXT_DROP, y, SVG_END, label);
    }
}

/* In the order in which they were typed, the values could show a peak that is not there. */
static void sort_steps(struct plot *plot)
{
    const struct sweep_axis *axis = plot->axis;
    for (size_t step = 0; step < axis->count; step++) {
        size_t smaller = 0;
        for (size_t other = 0; other < axis->count; other++)
            smaller += axis->values[other] < axis->values[step];
        plot->steps[smaller] = step;
    }
}

static bool is_evenly_stepped(const struct plot *plot)
{
    const int64_t *values = plot->axis->values;
    const size_t *steps = plot->steps;
    for (size_t i = 2; i < plot->axis->count; i++) {
        if (values[steps[i]] - values[steps[i - 1]] != values[steps[1]] - values[steps[0]])
            return false;
    }
    return true;
}

static void draw_axis(const struct plot *plot, struct buffer *out)
{
    AUTO(string_list) labels = {0};
    double widest = 0;
    for (size_t step = 0; step < plot->axis->count; step++) {
        struct buffer label = {0};
        sweep_write_value(plot->axis, plot->steps[step], &label);
        widest = fmax(widest, svg_text_width(buffer_text(&label)));
        string_list_adopt(&labels, buffer_take(&label));
    }
    size_t every = (size_t)ceil((widest + GAP) / (x_of(plot, 1) - x_of(plot, 0)));
    for (size_t step = 0; step < labels.count; step += every)
        svg_text(out, x_of(plot, step), plot->bottom + SVG_LINE_HEIGHT, SVG_MIDDLE,
                 labels.items[step]);

    AUTO_FREE char *title =
        alloc_printf("%s%s", plot->axis->name, is_evenly_stepped(plot) ? "" : " (uneven steps)");
    bool is_long = svg_text_width(title) > plot->right - plot->left;
    svg_text(out, is_long ? SVG_MARGIN : (plot->left + plot->right) / 2,
             plot->bottom + 2 * SVG_LINE_HEIGHT + SVG_TEXT_DROP, is_long ? SVG_START : SVG_MIDDLE,
             title);
}

/* The interval: along its upper ends, and back along its lower ones. */
static void draw_band(const struct plot *plot, unsigned series, struct buffer *out)
{
    buffer_append_text(out, "<polygon stroke=\"none\" opacity=\".2\" points=\"");
    for (size_t step = 0; step < plot->axis->count; step++)
        buffer_printf(out, "%.1f,%.1f ", x_of(plot, step),
                      y_of(plot, estimate_at(plot, series, step).high));
    for (size_t step = plot->axis->count; step-- > 0;)
        buffer_printf(out, "%.1f,%.1f ", x_of(plot, step),
                      y_of(plot, estimate_at(plot, series, step).low));
    buffer_append_text(out, "\"/>\n");
}

static void draw_line(const struct plot *plot, unsigned series, struct buffer *out)
{
    size_t count = plot->axis->count;
    svg_begin_series(out, series);
    draw_band(plot, series, out);
    buffer_append_text(out, "<polyline fill=\"none\" stroke-width=\"1.8\" points=\"");
    for (size_t step = 0; step < count; step++)
        buffer_printf(out, "%.1f,%.1f ", x_of(plot, step),
                      y_of(plot, estimate_at(plot, series, step).mean));
    buffer_append_text(out, "\"/>\n");
    for (size_t step = 0; step < count; step += 1 + (count - 1) / MOST_MARKED)
        svg_marker(out, series, x_of(plot, step), y_of(plot, estimate_at(plot, series, step).mean));
    svg_end_series(out);
}

struct label {
    unsigned series;
    double y;
};

static int compare_labels(const void *left, const void *right)
{
    const struct label *a = left;
    const struct label *b = right;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    return a->series < b->series ? -1 : 1;
}

static double end_of(const struct plot *plot, unsigned series)
{
    return y_of(plot, estimate_at(plot, series, plot->axis->count - 1).mean);
}

/* Each as near to its line's end as the others allow. */
static void draw_names(const struct plot *plot, struct buffer *out)
{
    struct label labels[GAME_MAX_PLAYERS];
    unsigned count = plot->series_count;
    for (unsigned i = 0; i < count; i++)
        labels[i] = (struct label){i, end_of(plot, i)};
    qsort(labels, count, sizeof *labels, compare_labels);
    for (unsigned i = 1; i < count; i++)
        labels[i].y = fmax(labels[i].y, labels[i - 1].y + SVG_LINE_HEIGHT);

    double x = plot->right + LABEL_GAP;
    double y = plot->bottom + SVG_LINE_HEIGHT;
    for (unsigned i = count; i-- > 0;) {
        unsigned series = labels[i].series;
        y = fmin(labels[i].y, y - SVG_LINE_HEIGHT);
        svg_begin_series(out, series);
        buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke-dasharray=\"1 2\"/>\n",
                      plot->right - INSET, end_of(plot, series), x, y);
        svg_marker(out, series, x, y);
        svg_end_series(out);
        svg_text(out, x + GAP, y, SVG_START, plot->study->lineup.contenders[series].name);
    }
}

/* Places the plot, and returns the width of the whole picture. */
static double fit(struct plot *plot)
{
    for (unsigned tick = 0; tick <= plot->scale.steps; tick++) {
        AUTO_FREE char *label = svg_scale_label(plot->scale, tick);
        plot->left = fmax(plot->left, SVG_MARGIN + svg_text_width(label) + SVG_TEXT_DROP);
    }
    double right_margin = 2 * SVG_MARGIN;
    for (unsigned i = 0; plot->has_names && i < plot->series_count; i++)
        right_margin =
            fmax(right_margin,
                 LABEL_GAP + 2 * GAP + svg_text_width(plot->study->lineup.contenders[i].name));
    plot->right = fmax(WIDTH - right_margin, plot->left + LEAST_PLOT_WIDTH);
    plot->bottom = SVG_PLOT_TOP + fmax(LEAST_PLOT_HEIGHT, plot->series_count * SVG_LINE_HEIGHT);
    return fmax(plot->right + right_margin, svg_text_width(plot->axis->name) + 2 * SVG_MARGIN);
}

void chart_lines(const struct study *study, size_t measure, struct svg_scale scale, size_t axis,
                 size_t first_point, struct buffer *out)
{
    bool is_of_game = study->measures.items[measure]->is_of_game;
    struct plot plot = {
        .study = study,
        .measure = measure,
        .scale = scale,
        .axis = &study->sweep.axes[axis],
        .first_point = first_point,
        .stride = sweep_stride(&study->sweep, axis),
        .series_count = is_of_game ? 1 : study->lineup.count,
        .has_names = !is_of_game,
    };
    sort_steps(&plot);
    double width = fit(&plot);

    AUTO(buffer) subtitle = {0};
    sweep_write_point(&study->sweep, first_point, plot.axis, &subtitle);
    buffer_append_text(&subtitle, subtitle.length > 0 ? "; bands are 95% intervals"
                                                      : "Bands are 95% intervals");
    svg_begin(out, width, plot.bottom + 2 * SVG_LINE_HEIGHT + SVG_TEXT_DROP + SVG_MARGIN,
              study->measures.items[measure]->title, buffer_text(&subtitle));
    draw_scale(&plot, out);
    draw_axis(&plot, out);
    for (unsigned series = 0; series < plot.series_count; series++)
        draw_line(&plot, series, out);
    if (plot.has_names)
        draw_names(&plot, out);
    svg_end(out);
}
