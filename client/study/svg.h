/* The parts of a chart. Lengths are in pixels, from the top left. */
#pragma once

#include "common/base/buffer.h"

enum {
    SVG_MARGIN = 14,
    SVG_PLOT_TOP = 58, /* below the titles */
    SVG_LINE_HEIGHT = 15,
    SVG_TEXT_DROP = 4, /* from the middle of a line of text to its baseline */
};

enum svg_anchor {
    SVG_START,
    SVG_MIDDLE,
    SVG_END,
};

/* A scale from 0, in round steps. */
struct svg_scale {
    double step;
    unsigned steps;
};

struct svg_scale svg_scale_to(double most);
/* From 0 to 1. */
double svg_scale_share(struct svg_scale scale, double value);
/* A tick's label. The caller frees it. */
char *svg_scale_label(struct svg_scale scale, unsigned tick);

/* The picture is made wider if its titles need that. */
void svg_begin(struct buffer *out, double width, double height, const char *title,
               const char *subtitle);
void svg_end(struct buffer *out);

/* A generous guess, as the font is the reader's. */
double svg_text_width(const char *text);
/* `y` is the middle of the line. */
void svg_text(struct buffer *out, double x, double y, enum svg_anchor anchor, const char *text);
void svg_grid_line(struct buffer *out, double x1, double y1, double x2, double y2);

/* Opens a group in a series' colour. The colours stay apart for colour-blind readers. */
void svg_begin_series(struct buffer *out, unsigned series);
void svg_end_series(struct buffer *out);
/* Each series has a shape too, so that colour is never the only sign. */
void svg_marker(struct buffer *out, unsigned series, double x, double y);
