#include "common/base/prng.h"
#include "common/games/tally.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    AMOUNT,
    RATE,
};

static const struct measures measures = {
    .count = 2,
    .items = {[AMOUNT] = &measure_points, [RATE] = &measure_wins},
};

static void add(struct tally *tally, double seats, double total)
{
    tally_add(tally, &(struct sample){seats, {[AMOUNT] = total, [RATE] = total}});
}

static void expect_estimate(const struct tally *tally, size_t measure, struct estimate expected)
{
    struct estimate found = tally_estimate(tally, &measures, measure);
    cr_expect_float_eq(found.mean, expected.mean, 0.01, "the mean is %f", found.mean);
    cr_expect_float_eq(found.low, expected.low, 0.01, "the low end is %f", found.low);
    cr_expect_float_eq(found.high, expected.high, 0.01, "the high end is %f", found.high);
}

Test(tally, an_amount_has_students_interval)
{
    struct tally tally = {0};
    for (int value = 1; value <= 5; value++)
        add(&tally, 1, value);
    expect_estimate(&tally, AMOUNT, (struct estimate){3, 1.037, 4.963});
    for (int value = 6; value <= 10; value++)
        add(&tally, 1, value);
    expect_estimate(&tally, AMOUNT, (struct estimate){5.5, 3.334, 7.666});
}

Test(tally, repeating_a_game_within_its_sample_narrows_nothing)
{
    struct tally once = {0};
    struct tally four_times = {0};
    for (int i = 0; i < 30; i++) {
        double value = i % 3 == 0 ? 100 : 0;
        add(&once, 1, value);
        add(&four_times, 4, 4 * value);
    }
    expect_estimate(&four_times, AMOUNT, tally_estimate(&once, &measures, AMOUNT));
    expect_estimate(&four_times, RATE, tally_estimate(&once, &measures, RATE));
}

Test(tally, a_clean_sweep_still_has_an_interval)
{
    struct tally tally = {0};
    for (int i = 0; i < 10; i++)
        add(&tally, 2, 200);
    expect_estimate(&tally, RATE, (struct estimate){100, 100 * 10 / (10 + 2.262 * 2.262), 100});
}

Test(tally, a_mean_needs_one_sample_and_an_interval_two)
{
    struct tally tally = {0};
    add(&tally, 0, 0);
    cr_expect(isnan(tally_estimate(&tally, &measures, AMOUNT).mean));
    add(&tally, 2, 6);
    cr_expect_eq(tally_estimate(&tally, &measures, AMOUNT).mean, 3);
    cr_expect(isnan(tally_estimate(&tally, &measures, AMOUNT).low));
}

/* Half of the seeds favour the bot, so its games on one seed go together. Its true rate is 30%. */
static struct tally draw_study(struct prng *prng)
{
    struct tally tally = {0};
    for (int seed = 0; seed < 50; seed++) {
        unsigned percent = prng_below(prng, 2) ? 55 : 5;
        unsigned games = 2 + prng_below(prng, 5);
        double total = 0;
        for (unsigned game = 0; game < games; game++)
            total += prng_below(prng, 100) < percent ? 100 : 0;
        add(&tally, games, total);
    }
    return tally;
}

Test(tally, about_95_intervals_in_100_hold_the_truth)
{
    const int studies = 4000;
    struct prng prng = prng_seeded(1);
    for (size_t measure = 0; measure < measures.count; measure++) {
        double held = 0;
        for (int i = 0; i < studies; i++) {
            struct tally tally = draw_study(&prng);
            struct estimate estimate = tally_estimate(&tally, &measures, measure);
            held += estimate.low <= 30 && estimate.high >= 30;
        }
        cr_expect_float_eq(held / studies, 0.95, 0.015, "%f held", held / studies);
    }
}
