/* A Swiss's rounds or a knockout's bracket, for a terminal. */
#include "common/base/text_table.h"
#include "protocol/fields.h"
#include "referee/ratings/standings_write.h"

static void add_entry(struct text_table *text, const json_t *entry, bool has_played)
{
    json_int_t seed = json_integer_value(json_object_get(entry, "seed"));
    const char *name = fields_text(entry, "name");
    if (seed > 0)
        text_table_add(text, TEXT_RIGHT, "(%lld)", seed);
    text_table_add(text, TEXT_LEFT, "%s", name ? name : "");
    if (has_played)
        text_table_add(text, TEXT_RIGHT, "%.4g",
                       json_number_value(json_object_get(entry, "points")));
    else
        text_table_add(text, TEXT_RIGHT, " ");
}

static void add_table(struct text_table *text, const json_t *table, bool is_final)
{
    const json_t *entries = json_object_get(table, "entries");
    const char *winner = fields_text(table, "winner");
    text_table_add(text, TEXT_LEFT, " ");
    for (size_t i = 0; i < json_array_size(entries); i++)
        add_entry(text, json_array_get(entries, i),
                  json_array_size(json_object_get(table, "matches")) > 0);
    if (json_array_size(entries) == 1)
        text_table_add(text, TEXT_SPANNING, "has a bye");
    else if (winner)
        text_table_add(text, TEXT_SPANNING, "%s %s%s", winner, is_final ? "wins" : "goes on",
                       json_is_true(json_object_get(table, "by_seed")) ? ", as the higher seed"
                                                                       : "");
    else if (!json_is_true(json_object_get(table, "finished")))
        text_table_add(text, TEXT_SPANNING, "not finished");
    text_table_end_row(text);
}

void standings_write_rounds(const struct standings *standings, struct buffer *out)
{
    const json_t *rounds = json_object_get(standings->rounds, "rounds");
    json_int_t planned = json_integer_value(json_object_get(standings->rounds, "planned_rounds"));
    struct text_table text = {0};
    for (size_t round = 0; round < json_array_size(rounds); round++) {
        const json_t *tables = json_object_get(json_array_get(rounds, round), "tables");
        const char *title = fields_text(json_array_get(rounds, round), "title");
        text_table_add(&text, TEXT_SPANNING, "%s", title ? title : "");
        text_table_end_row(&text);
        for (size_t i = 0; i < json_array_size(tables); i++)
            add_table(&text, json_array_get(tables, i), (json_int_t)round + 1 == planned);
    }
    text_table_write(&text, &(struct text_style){.out = out});
    buffer_append_char(out, '\n');
}
