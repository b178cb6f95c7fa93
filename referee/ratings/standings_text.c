#include "referee/ratings/standings_write.h"

#include "common/base/text.h"
#include "common/base/text_table.h"

#include <inttypes.h>
#include <math.h>

static void add_rating(struct text_table *table, const struct standing *row)
{
    if (row->games == 0) {
        text_table_add(table, TEXT_RIGHT, "-");
        text_table_add(table, TEXT_RIGHT, "-");
        return;
    }
    text_table_add(table, TEXT_RIGHT, "%ld", lround(row->elo));
    text_table_add(table, TEXT_RIGHT, "%ld to %ld", lround(floor(row->elo_low)),
                   lround(ceil(row->elo_high)));
}

static void write_table(const struct standings *standings, double prize, struct buffer *out)
{
    static const char *const titles[] = {"Elo",  "95% interval", "Games",
                                         "Wins", "Points",       "Forfeits"};
    struct text_table table = {0};
    text_table_add(&table, TEXT_RIGHT, "#");
    text_table_add(&table, TEXT_LEFT, "Name");
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        text_table_add(&table, TEXT_RIGHT, "%s", titles[i]);
    if (prize > 0)
        text_table_add(&table, TEXT_RIGHT, "Share");
    for (size_t i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        text_table_end_row(&table);
        text_table_add(&table, TEXT_RIGHT, "%zu", row->place);
        text_table_add(&table, TEXT_LEFT, "%s", row->name);
        add_rating(&table, row);
        text_table_add(&table, TEXT_RIGHT, "%" PRIu64, row->games);
        text_table_add(&table, TEXT_RIGHT, "%.2f", row->wins);
        text_table_add(&table, TEXT_RIGHT, "%.2f", row->points);
        text_table_add(&table, TEXT_RIGHT, "%" PRIu64, row->forfeits);
        if (prize > 0)
            text_table_add(&table, TEXT_RIGHT, "%.2f", standings_share(standings, i, prize));
    }
    text_table_write(&table, &(struct text_style){.out = out});
}

static void write_cross(const struct standings *standings, struct buffer *out)
{
    buffer_append_text(out, "\nGames in which each row finished ahead of, level with and behind "
                            "each column:\n");
    struct text_table table = {0};
    text_table_add(&table, TEXT_LEFT, " ");
    text_table_add(&table, TEXT_LEFT, " ");
    for (size_t opponent = 0; opponent < standings->count; opponent++)
        text_table_add(&table, TEXT_RIGHT, "%zu", opponent + 1);
    for (size_t row = 0; row < standings->count; row++) {
        text_table_end_row(&table);
        text_table_add(&table, TEXT_RIGHT, "%zu", row + 1);
        text_table_add(&table, TEXT_LEFT, "%s", standings->rows[row].name);
        for (size_t opponent = 0; opponent < standings->count; opponent++) {
            struct meetings met = standings_meetings(standings, row, opponent);
            if (meetings_count(met) > 0)
                text_table_add(&table, TEXT_RIGHT, "%u-%u-%u", met.ahead, met.level, met.behind);
            else
                text_table_add(&table, TEXT_RIGHT, ".");
        }
    }
    text_table_write(&table, &(struct text_style){.out = out});
}

void standings_write_text(const struct standings *standings, const struct standings_extras *extras,
                          struct buffer *out)
{
    write_table(standings, extras->prize, out);
    if (extras->cross && standings->count > 0)
        write_cross(standings, out);
    for (size_t i = 0; i < standings->notes.count; i++) {
        const char *note = standings->notes.items[i];
        buffer_append_text(out, i == 0 ? "\nNote: " : "Note: ");
        text_append_printable(out, note, strlen(note), TEXT_ONE_LINE);
        buffer_append_char(out, '\n');
    }
}
