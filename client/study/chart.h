/* A study's charts, each a whole SVG picture. */
#pragma once

#include "client/study/study.h"

/*
 * How many charts a measure has. One point gives a bar for each bot. A sweep gives lines along its
 * longest axis, in one chart for each combination of the other axes.
 */
size_t chart_count(const struct study *study, size_t measure);
void chart_write(const struct study *study, size_t measure, size_t number, struct buffer *out);
