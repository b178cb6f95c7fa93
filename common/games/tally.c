#include "common/games/tally.h"

#include <math.h>

enum {
    CSV_DECIMALS = 3,
};

void sample_add(struct sample *sample, const struct readings *readings, unsigned seat)
{
    sample->seats++;
    for (size_t i = 0; i < MEASURES_MAX; i++)
        sample->totals[i] += readings->seats[seat][i];
}

void tally_add(struct tally *tally, const struct sample *sample)
{
    if (sample->seats == 0)
        return;
    tally->samples++;
    tally->seats += sample->seats;
    tally->seats_squared += sample->seats * sample->seats;
    for (size_t i = 0; i < MEASURES_MAX; i++) {
        double total = sample->totals[i];
        tally->sums[i].totals += total;
        tally->sums[i].totals_squared += total * total;
        tally->sums[i].totals_by_seats += total * sample->seats;
    }
}

/* The 97.5th percentile of Student's t. Past the table, a series in 1/degrees is within 0.002. */
static double student_t(double degrees)
{
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571};
    if ((size_t)degrees <= COUNT_OF(table))
        return table[(size_t)degrees - 1];
    return 1.959964 + (2.372271 + (2.822499 + 2.555850 / degrees) / degrees) / degrees;
}

/* The variance of a ratio of sums, because a tournament's samples may differ in size. */
static double variance_of_mean(const struct tally *tally, const struct tally_sums *sums,
                               double mean)
{
    double squared_errors = sums->totals_squared - 2 * mean * sums->totals_by_seats +
                            mean * mean * tally->seats_squared;
    return fmax(squared_errors, 0) * tally->samples / (tally->samples - 1) /
           (tally->seats * tally->seats);
}

/*
 * Wilson's interval, which has a width even after a clean sweep. It is taken for as many
 * independent games as would give this variance, but never for more than were played.
 */
static struct estimate estimate_rate(const struct tally *tally, double percent, double variance,
                                     double t)
{
    double rate = percent / 100;
    double spread = rate * (1 - rate);
    double games = tally->samples;
    if (spread > 0)
        games = variance > 0 ? fmin(100 * 100 * spread / variance, tally->seats) : tally->seats;
    double centre = (rate * games + t * t / 2) / (games + t * t);
    double margin = t * sqrt(fmax(spread, 0) * games + t * t / 4) / (games + t * t);
    return (struct estimate){percent, 100 * (centre - margin), 100 * (centre + margin)};
}

struct estimate tally_estimate(const struct tally *tally, const struct measures *measures,
                               size_t index)
{
    double mean = tally->samples > 0 ? tally->sums[index].totals / tally->seats : NAN;
    if (tally->samples < 2)
        return (struct estimate){mean, NAN, NAN};

    enum measure_kind kind = measures->items[index]->kind;
    double variance = variance_of_mean(tally, &tally->sums[index], mean);
    double t = student_t(tally->samples - 1);
    struct estimate estimate = {mean, mean - t * sqrt(variance), mean + t * sqrt(variance)};
    if (kind == MEASURE_RATE)
        estimate = estimate_rate(tally, mean, variance, t);
    estimate.low = fmax(estimate.low, 0);
    if (kind != MEASURE_AMOUNT)
        estimate.high = fmin(estimate.high, 100);
    return estimate;
}

void tally_write_titles(const struct measures *measures, struct csv_writer *csv)
{
    static const char *const endings[] = {"", "_low", "_high"};
    for (size_t i = 0; i < measures->count; i++) {
        for (size_t ending = 0; ending < COUNT_OF(endings); ending++) {
            AUTO_FREE char *title = alloc_printf("%s%s", measures->items[i]->name, endings[ending]);
            csv_write_text(csv, title);
        }
    }
}

static void write_cell(double value, struct csv_writer *csv)
{
    if (isnan(value))
        csv_write_text(csv, "");
    else
        csv_write_number(csv, value, CSV_DECIMALS);
}

void tally_write_cells(const struct tally *tally, const struct measures *measures,
                       struct csv_writer *csv)
{
    for (size_t i = 0; i < measures->count; i++) {
        struct estimate estimate = tally_estimate(tally, measures, i);
        write_cell(estimate.mean, csv);
        write_cell(estimate.low, csv);
        write_cell(estimate.high, csv);
    }
}
