/* The two kinds of chart between which chart.c chooses. */
#pragma once

#include "client/study/study.h"
#include "client/study/svg.h"

void chart_bars(const struct study *study, size_t measure, struct svg_scale scale,
                struct buffer *out);
/* Along one axis of the sweep, from `first_point`. */
void chart_lines(const struct study *study, size_t measure, struct svg_scale scale, size_t axis,
                 size_t first_point, struct buffer *out);
