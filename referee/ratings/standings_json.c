#include "referee/ratings/standings_write.h"

#include "common/base/writer.h"

#include <math.h>

enum {
    DECIMALS = 6,
};

static void write_number_field(struct buffer *out, const char *key, double number)
{
    writer_key(out, key);
    writer_decimal(out, llround(number * pow(10, DECIMALS)), DECIMALS);
}

static void write_row(const struct standings *standings, size_t index, double prize,
                      struct buffer *out)
{
    const struct standing *row = &standings->rows[index];
    writer_begin_object(out);
    writer_string_field(out, "name", row->name);
    writer_integer_field(out, "games", (int64_t)row->games);
    write_number_field(out, "wins", row->wins);
    write_number_field(out, "points", row->points);
    writer_integer_field(out, "forfeits", (int64_t)row->forfeits);
    write_number_field(out, "elo", row->elo);
    write_number_field(out, "elo_low", row->elo_low);
    write_number_field(out, "elo_high", row->elo_high);
    if (prize > 0)
        write_number_field(out, "share", standings_share(standings, index, prize));
    writer_end_object(out);
}

static void write_cross(const struct standings *standings, struct buffer *out)
{
    writer_key(out, "cross");
    writer_begin_array(out);
    for (size_t row = 0; row < standings->count; row++) {
        writer_begin_array(out);
        for (size_t opponent = 0; opponent < standings->count; opponent++) {
            struct meetings meetings = standings_meetings(standings, row, opponent);
            writer_begin_array(out);
            writer_integer(out, meetings.ahead);
            writer_integer(out, meetings.level);
            writer_integer(out, meetings.behind);
            writer_end_array(out);
        }
        writer_end_array(out);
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
        write_row(standings, row, extras->prize, out);
    writer_end_array(out);
    if (extras->cross)
        write_cross(standings, out);
    if (extras->notes)
        write_notes(standings, out);
    writer_end_object(out);
}
