/*
 * Means of measures, with 95% intervals. Games that share their dice are not independent, so all of
 * them together make one sample.
 */
#pragma once

#include "common/base/csv_write.h"
#include "common/games/measures.h"

/* What one bot did in the games of one seed. A zeroed sample is empty. */
struct sample {
    double seats; /* that it filled, over all those games */
    double totals[MEASURES_MAX];
};

/* One bot's samples. A zeroed tally is empty. */
struct tally {
    double samples;
    double seats;
    double seats_squared;
    struct tally_sums {
        double totals;
        double totals_squared;
        double totals_by_seats;
    } sums[MEASURES_MAX];
};

struct estimate {
    double mean; /* for one seat in one game; NAN without a sample */
    double low;  /* both ends are NAN without two samples */
    double high;
};

void sample_add(struct sample *sample, const struct readings *readings, unsigned seat);
/* The last digits depend on the order of the samples. An empty one is left out. */
void tally_add(struct tally *tally, const struct sample *sample);
struct estimate tally_estimate(const struct tally *tally, const struct measures *measures,
                               size_t index);

/* Three columns for each measure: NAME, NAME_low and NAME_high. */
void tally_write_titles(const struct measures *measures, struct csv_writer *csv);
void tally_write_cells(const struct tally *tally, const struct measures *measures,
                       struct csv_writer *csv);
