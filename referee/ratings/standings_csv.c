#include "referee/ratings/standings_write.h"

#include "common/base/csv_write.h"

enum {
    DECIMALS = 4,
};

static void write_heading(const struct standings *standings, const struct standings_extras *extras,
                          struct csv_writer *csv)
{
    static const char *const titles[] = {"place",    "name", "games",   "wins",    "points",
                                         "forfeits", "elo",  "elo_low", "elo_high"};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        csv_write_text(csv, titles[i]);
    if (standings->has_scores) {
        csv_write_text(csv, "score");
        csv_write_text(csv, "buchholz");
    }
    if (extras->prize > 0)
        csv_write_text(csv, "share");
    if (extras->tallies)
        tally_write_titles(&extras->measures, csv);
    for (size_t opponent = 0; extras->cross && opponent < standings->count; opponent++) {
        AUTO_FREE char *title = alloc_printf("vs %s", standings->rows[opponent].name);
        csv_write_text(csv, title);
    }
    csv_end_row(csv);
}

/* As fractions of 1, because a spreadsheet would read 3/4 as a date. */
static void write_cross_cells(const struct standings *standings, size_t row, struct csv_writer *csv)
{
    for (size_t opponent = 0; opponent < standings->count; opponent++) {
        struct meetings meetings = standings_meetings(standings, row, opponent);
        if (meetings_count(meetings) > 0)
            csv_write_number(csv, meetings_points(meetings) / meetings_count(meetings), DECIMALS);
        else
            csv_write_text(csv, "");
    }
}

void standings_write_csv(const struct standings *standings, const struct standings_extras *extras,
                         struct buffer *out)
{
    struct csv_writer csv = csv_begin(out);
    write_heading(standings, extras, &csv);
    for (size_t i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        csv_write_integer(&csv, (int64_t)row->place);
        csv_write_text(&csv, row->name);
        csv_write_integer(&csv, (int64_t)row->games);
        csv_write_number(&csv, row->wins, DECIMALS);
        csv_write_number(&csv, row->points, DECIMALS);
        csv_write_integer(&csv, (int64_t)row->forfeits);
        csv_write_number(&csv, row->elo, DECIMALS);
        csv_write_number(&csv, row->elo_low, DECIMALS);
        csv_write_number(&csv, row->elo_high, DECIMALS);
        if (standings->has_scores) {
            csv_write_number(&csv, row->score, DECIMALS);
            csv_write_number(&csv, row->buchholz, DECIMALS);
        }
        if (extras->prize > 0)
            csv_write_number(&csv, standings_share(standings, i, extras->prize), DECIMALS);
        if (extras->tallies)
            tally_write_cells(&extras->tallies[i], &extras->measures, &csv);
        if (extras->cross)
            write_cross_cells(standings, i, &csv);
        csv_end_row(&csv);
    }
}
