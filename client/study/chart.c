#include "client/study/chart.h"

#include "client/study/chart_kinds.h"

#include <math.h>

static size_t longest_axis(const struct sweep *sweep)
{
    size_t longest = 0;
    for (size_t axis = 1; axis < sweep->axis_count; axis++) {
        if (sweep->axes[axis].count > sweep->axes[longest].count)
            longest = axis;
    }
    return longest;
}

/* One for all of a measure's charts, so that they can be compared. */
static struct svg_scale fit_scale(const struct study *study, size_t measure)
{
    double most = 0;
    bool is_all_zero = true;
    for (size_t point = 0; point < study->point_count; point++) {
        for (unsigned i = 0; i < study->lineup.count; i++) {
            struct estimate estimate = study_estimate(study, point, i, measure);
            most = fmax(most, estimate.high);
            is_all_zero = is_all_zero && estimate.mean == 0;
        }
    }
    /* What never happened should not fill its chart with an interval. */
    bool is_rate = study->measures.items[measure]->kind == MEASURE_RATE;
    return svg_scale_to(is_all_zero && is_rate ? 100 : most);
}

size_t chart_count(const struct study *study, size_t measure)
{
    if (study->point_count == 1)
        return study->measures.items[measure]->is_of_game ? 0 : 1;
    return study->point_count / study->sweep.axes[longest_axis(&study->sweep)].count;
}

void chart_write(const struct study *study, size_t measure, size_t number, struct buffer *out)
{
    struct svg_scale scale = fit_scale(study, measure);
    if (study->point_count == 1) {
        chart_bars(study, measure, scale, out);
        return;
    }
    size_t axis = longest_axis(&study->sweep);
    size_t stride = sweep_stride(&study->sweep, axis);
    size_t first_point = number / stride * stride * study->sweep.axes[axis].count + number % stride;
    chart_lines(study, measure, scale, axis, first_point, out);
}
