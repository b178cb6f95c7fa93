#include "referee/ratings/standings_write.h"

#include "common/base/writer.h"

#include <math.h>
#include <stdio.h>

enum {
    DECIMALS = 6,
};

static void write_number_field(struct buffer *out, const char *key, double number)
{
    writer_key(out, key);
    writer_decimal(out, llround(number * pow(10, DECIMALS)), DECIMALS);
}

static void write_shown(const struct standing *row, bool has_scores, struct buffer *out)
{
    struct shown_figures shown = standings_show_figures(row);
    writer_key(out, "shown");
    writer_begin_object(out);
    writer_string_field(out, "elo", shown.elo);
    writer_string_field(out, "interval", shown.interval);
    writer_string_field(out, "wins", shown.wins);
    writer_string_field(out, "points", shown.points);
    if (has_scores) {
        writer_string_field(out, "score", shown.score);
        writer_string_field(out, "buchholz", shown.buchholz);
    }
    writer_end_object(out);
}

static void write_row(const struct standings *standings, size_t index,
                      const struct standings_extras *extras, struct buffer *out)
{
    const struct standing *row = &standings->rows[index];
    writer_begin_object(out);
    writer_integer_field(out, "place", (int64_t)row->place);
    writer_string_field(out, "name", row->name);
    writer_integer_field(out, "games", (int64_t)row->games);
    write_number_field(out, "wins", row->wins);
    write_number_field(out, "points", row->points);
    writer_integer_field(out, "forfeits", (int64_t)row->forfeits);
    write_number_field(out, "elo", row->elo);
    write_number_field(out, "elo_low", row->elo_low);
    write_number_field(out, "elo_high", row->elo_high);
    if (standings->has_scores) {
        write_number_field(out, "score", row->score);
        write_number_field(out, "buchholz", row->buchholz);
    }
    if (extras->prize > 0)
        write_number_field(out, "share", standings_share(standings, index, extras->prize));
    if (extras->for_page)
        write_shown(row, standings->has_scores, out);
    writer_end_object(out);
}

static void write_meetings(struct meetings meetings, struct buffer *out)
{
    writer_begin_array(out);
    writer_integer(out, meetings.ahead);
    writer_integer(out, meetings.level);
    writer_integer(out, meetings.behind);
    writer_end_array(out);
}

static void write_whole_row(const struct standings *standings, size_t row, struct buffer *out)
{
    writer_begin_array(out);
    for (size_t opponent = 0; opponent < standings->count; opponent++)
        write_meetings(standings_meetings(standings, row, opponent), out);
    writer_end_array(out);
}

static void write_sparse_row(const struct standings *standings, size_t row, struct buffer *out)
{
    writer_begin_object(out);
    for (size_t opponent = 0; opponent < standings->count; opponent++) {
        struct meetings meetings = standings_meetings(standings, row, opponent);
        if (meetings_count(meetings) == 0)
            continue;
        char key[24];
        snprintf(key, sizeof key, "%zu", opponent);
        writer_key(out, key);
        write_meetings(meetings, out);
    }
    writer_end_object(out);
}

static void write_cross(const struct standings *standings, bool is_sparse, struct buffer *out)
{
    writer_key(out, "cross");
    writer_begin_array(out);
    for (size_t row = 0; row < standings->count; row++) {
        if (is_sparse)
            write_sparse_row(standings, row, out);
        else
            write_whole_row(standings, row, out);
    }
    writer_end_array(out);
}

static void write_notes(const struct standings *standings, struct buffer *out)
{
    writer_key(out, "notes");
    writer_begin_array(out);
    for (size_t i = 0; i < standings->notes.count; i++)
        writer_string(out, standings->notes.items[i]);
    writer_end_array(out);
}

void standings_write_json(const struct standings *standings, const char *game,
                          const struct standings_extras *extras, struct buffer *out)
{
    writer_begin_object(out);
    writer_string_field(out, "game", game);
    writer_integer_field(out, "games", (int64_t)standings->games);
    writer_key(out, "standings");
    writer_begin_array(out);
    for (size_t row = 0; row < standings->count; row++)
        write_row(standings, row, extras, out);
    writer_end_array(out);
    const char *key;
    const json_t *value;
    json_object_foreach (standings->rounds, key, value) {
        if (strcmp(key, "places") != 0) {
            writer_key(out, key);
            writer_json(out, value);
        }
    }
    if (extras->cross)
        write_cross(standings, extras->is_sparse, out);
    if (extras->for_page)
        write_notes(standings, out);
    writer_end_object(out);
}
