#include "referee/ratings/standings_write.h"

#include "common/base/text.h"
#include "common/base/text_table.h"

#include <inttypes.h>
#include <math.h>

struct shown_figures standings_show_figures(const struct standing *row)
{
    struct shown_figures shown = {.elo = "-", .interval = "-"};
    if (row->games > 0) {
        snprintf(shown.elo, sizeof shown.elo, "%ld", lround(row->elo));
        snprintf(shown.interval, sizeof shown.interval, "%ld to %ld", lround(floor(row->elo_low)),
                 lround(ceil(row->elo_high)));
    }
    snprintf(shown.wins, sizeof shown.wins, "%.2f", row->wins);
    snprintf(shown.points, sizeof shown.points, "%.2f", row->points);
    snprintf(shown.score, sizeof shown.score, "%.2f", row->score);
    snprintf(shown.buchholz, sizeof shown.buchholz, "%.2f", row->buchholz);
    return shown;
}

static void write_table(const struct standings *standings, double prize, struct buffer *out)
{
    static const char *const titles[] = {"Elo",  "95% interval", "Games",
                                         "Wins", "Points",       "Forfeits"};
    struct text_table table = {0};
    text_table_add(&table, TEXT_RIGHT, "#");
    text_table_add(&table, TEXT_LEFT, "Name");
    if (standings->has_scores) {
        text_table_add(&table, TEXT_RIGHT, "Score");
        text_table_add(&table, TEXT_RIGHT, "Buchholz");
    }
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        text_table_add(&table, TEXT_RIGHT, "%s", titles[i]);
    if (prize > 0)
        text_table_add(&table, TEXT_RIGHT, "Share");
    for (size_t i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        text_table_end_row(&table);
        text_table_add(&table, TEXT_RIGHT, "%zu", row->place);
        text_table_add(&table, TEXT_LEFT, "%s", row->name);
        struct shown_figures shown = standings_show_figures(row);
        if (standings->has_scores) {
            text_table_add(&table, TEXT_RIGHT, "%s", shown.score);
            text_table_add(&table, TEXT_RIGHT, "%s", shown.buchholz);
        }
        text_table_add(&table, TEXT_RIGHT, "%s", shown.elo);
        text_table_add(&table, TEXT_RIGHT, "%s", shown.interval);
        text_table_add(&table, TEXT_RIGHT, "%" PRIu64, row->games);
        text_table_add(&table, TEXT_RIGHT, "%s", shown.wins);
        text_table_add(&table, TEXT_RIGHT, "%s", shown.points);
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
    if (standings->rounds)
        standings_write_rounds(standings, out);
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
