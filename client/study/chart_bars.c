/* One measure at one point: a bar for each bot, with its interval and its figure. */
#include "client/study/chart_kinds.h"

#include "client/study/wording.h"

#include <math.h>

enum {
    WIDTH = 440,
    LEAST_PLOT_WIDTH = 240,
    ROW_HEIGHT = 26,
    BAR_HEIGHT = 16,
    GAP = 8,
};

struct plot {
    struct svg_scale scale;
    double left;
    double width;
    double bottom;
};

static double x_of(const struct plot *plot, double value)
{
    return plot->left + plot->width * svg_scale_share(plot->scale, value);
}

static void draw_scale(const struct plot *plot, double label_width, struct buffer *out)
{
    unsigned every = (unsigned)ceil(label_width * plot->scale.steps / plot->width);
    for (unsigned tick = 0; tick <= plot->scale.steps; tick++) {
        double x = x_of(plot, tick * plot->scale.step);
        AUTO_FREE char *label = svg_scale_label(plot->scale, tick);
        svg_grid_line(out, x, SVG_PLOT_TOP, x, plot->bottom);
        if (tick % every == 0)
            svg_text(out, x, plot->bottom + SVG_LINE_HEIGHT - SVG_TEXT_DROP, SVG_MIDDLE, label);
    }
}

static void draw_bar(const struct plot *plot, const struct study *study, size_t measure,
                     unsigned contender, struct buffer *out)
{
    struct estimate estimate = study_estimate(study, 0, contender, measure);
    double y = SVG_PLOT_TOP + (contender + 0.5) * ROW_HEIGHT;
    svg_text(out, plot->left - GAP, y, SVG_END, study->lineup.contenders[contender].name);
    buffer_printf(
        out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" fill=\"#7db9e0\"/>\n",
        plot->left, y - BAR_HEIGHT / 2.0, x_of(plot, estimate.mean) - plot->left, BAR_HEIGHT);
    /* The interval, as a line with a cap at each end. */
    buffer_printf(out,
                  "<g stroke=\"#222\"><path d=\"M%.1f %.1fm0-3v6m0-3L%.1f %.1fm0-3v6m0-3\"/>\n</g>",
                  x_of(plot, estimate.low), y, x_of(plot, estimate.high), y);
    AUTO_FREE char *figure = alloc_printf("%.*f", wording_decimals(study, measure), estimate.mean);
    svg_text(out, x_of(plot, estimate.high) + GAP, y, SVG_START, figure);
}

void chart_bars(const struct study *study, size_t measure, struct svg_scale scale,
                struct buffer *out)
{
    struct plot plot = {.scale = scale, .bottom = SVG_PLOT_TOP + study->lineup.count * ROW_HEIGHT};
    for (unsigned i = 0; i < study->lineup.count; i++)
        plot.left =
            fmax(plot.left, SVG_MARGIN + svg_text_width(study->lineup.contenders[i].name) + GAP);
    AUTO_FREE char *longest_figure = alloc_printf("%.2f", scale.step * scale.steps);
    double figure_width = svg_text_width(longest_figure);
    double right_margin = GAP + figure_width;
    plot.width = fmax(WIDTH - plot.left - right_margin, LEAST_PLOT_WIDTH);

    AUTO_FREE char *subtitle =
        alloc_printf("%zu games; whiskers are 95%% intervals", study_count_games(study));
    svg_begin(out, plot.left + plot.width + right_margin,
              plot.bottom + SVG_LINE_HEIGHT + SVG_MARGIN, study->measures.items[measure]->title,
              subtitle);
    draw_scale(&plot, figure_width, out);
    for (unsigned i = 0; i < study->lineup.count; i++)
        draw_bar(&plot, study, measure, i, out);
    svg_end(out);
}
