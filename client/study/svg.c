#include "client/study/svg.h"

#include "common/base/markup.h"
#include "common/base/text.h"

#include <math.h>

#define COLUMN_WIDTH 7.2

enum {
    MOST_STEPS = 6,
};

struct svg_scale svg_scale_to(double most)
{
    static const double round_numbers[] = {1, 2, 5, 10};
    if (most <= 0)
        most = 1;
    double power = pow(10, floor(log10(most / MOST_STEPS)));
    size_t i = 0;
    while (i + 1 < COUNT_OF(round_numbers) && round_numbers[i] * power * MOST_STEPS < most)
        i++;
    double step = round_numbers[i] * power;
    return (struct svg_scale){step, (unsigned)ceil(most / step)};
}

double svg_scale_share(struct svg_scale scale, double value)
{
    return value / (scale.step * scale.steps);
}

char *svg_scale_label(struct svg_scale scale, unsigned tick)
{
    return alloc_printf("%.10g", scale.step * tick);
}

void svg_begin(struct buffer *out, double width, double height, const char *title,
               const char *subtitle)
{
    width = ceil(fmax(width, svg_text_width(subtitle) + 2 * SVG_MARGIN));
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%.0f\" "
                  "height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" "
                  "font-size=\"12\" fill=\"#222\">\n",
                  width, height, width, height);
    markup_between(out, "<title>", title, "</title>");
    buffer_append_text(out, "\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
                            "<g font-size=\"15\" font-weight=\"bold\">");
    svg_text(out, SVG_MARGIN, 19, SVG_START, title);
    buffer_append_text(out, "</g><g fill=\"#555\">");
    svg_text(out, SVG_MARGIN, 37, SVG_START, subtitle);
    buffer_append_text(out, "</g>\n");
}

void svg_end(struct buffer *out)
{
    buffer_append_text(out, "</svg>\n");
}

double svg_text_width(const char *text)
{
    return COLUMN_WIDTH * (double)text_width(text);
}

void svg_text(struct buffer *out, double x, double y, enum svg_anchor anchor, const char *text)
{
    static const char *const attributes[] = {
        [SVG_START] = "",
        [SVG_MIDDLE] = " text-anchor=\"middle\"",
        [SVG_END] = " text-anchor=\"end\"",
    };
    buffer_printf(out, "<text x=\"%.0f\" y=\"%.0f\"%s>", x, y + SVG_TEXT_DROP, attributes[anchor]);
    markup_between(out, "", text, "</text>\n");
}

void svg_grid_line(struct buffer *out, double x1, double y1, double x2, double y2)
{
    buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"#ddd\"/>\n", x1, y1, x2, y2);
}

void svg_begin_series(struct buffer *out, unsigned series)
{
    /* Okabe and Ito's palette, without its yellow, which is faint on white. */
    static const char *const colours[] = {"#0072b2", "#e69f00", "#333333", "#cc79a7",
                                          "#56b4e9", "#d55e00", "#009e73"};
    const char *colour = colours[series % COUNT_OF(colours)];
    buffer_printf(out, "<g fill=\"%s\" stroke=\"%s\">\n", colour, colour);
}

void svg_end_series(struct buffer *out)
{
    buffer_append_text(out, "</g>\n");
}

void svg_marker(struct buffer *out, unsigned series, double x, double y)
{
    /* Solid and then hollow. Their number shares no factor with that of the colours. */
    static const char *const shapes[] = {
        "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
        "m-3-3h6v6h-6z",
        "m0-4.5l4 7.5h-8z",
        "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
    };
    bool is_hollow = series / COUNT_OF(shapes) % 2;
    buffer_printf(out, "<path d=\"M%.1f %.1f%s\"%s/>\n", x, y, shapes[series % COUNT_OF(shapes)],
                  is_hollow ? " fill=\"#fff\" stroke-width=\"1.5\"" : "");
}
