#include "client/study/report.h"

static void write_titles(const struct study *study, struct csv_writer *csv)
{
    static const char *const titles[] = {"name", "bot", "seats", "games", "seeds"};
    for (size_t i = 0; i < study->sweep.axis_count; i++)
        csv_write_text(csv, study->sweep.axes[i].name);
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        csv_write_text(csv, titles[i]);
    tally_write_titles(&study->measures, csv);
    csv_end_row(csv);
}

/* Not as text, in which a minus sign would be taken for the start of a formula. */
static void write_value(const struct sweep_axis *axis, size_t step, struct csv_writer *csv)
{
    const struct sweep_key *key = &axis->keys[0];
    if (key->setting->kind == SETTING_CHOICE)
        csv_write_text(csv, key->setting->choices[axis->values[step]]);
    else
        csv_write_decimal(csv, axis->values[step],
                          setting_part_decimals(&key->setting->parts[key->part]));
}

static void write_row(const struct study *study, size_t index, unsigned contender,
                      struct csv_writer *csv)
{
    const struct study_point *point = &study->points[index];
    for (size_t i = 0; i < study->sweep.axis_count; i++)
        write_value(&study->sweep.axes[i], sweep_step(&study->sweep, i, index), csv);
    csv_write_text(csv, study->lineup.contenders[contender].name);
    csv_write_text(csv, study->lineup.contenders[contender].spelled);
    csv_write_integer(csv, lineup_count_seats(&study->lineup, contender, point->players));
    csv_write_integer(csv, (int64_t)study_games_at(point));
    csv_write_integer(csv, (int64_t)point->seeds);
    tally_write_cells(&point->tallies[contender], &study->measures, csv);
    csv_end_row(csv);
}

void report_csv(const struct study *study, struct buffer *out)
{
    struct csv_writer csv = csv_begin(out);
    write_titles(study, &csv);
    for (size_t point = 0; point < study->point_count; point++) {
        for (unsigned contender = 0; contender < study->lineup.count; contender++)
            write_row(study, point, contender, &csv);
    }
}
