/* The rounds and the places so far, as the results file keeps them. */
#include "referee/tournament/rounds.h"

#include <inttypes.h>

static bool is_knockout(const struct rounds *rounds)
{
    return rounds->pairings.format == &knockout_format;
}

static const char *name_of(const struct rounds *rounds, uint32_t seed)
{
    return rounds->run->entrants.items[rounds->seeds[seed]].name;
}

/* As in the standings, a game is worth the share of the opponents beaten. */
static json_t *points_of(const struct rounds *rounds, uint64_t half_points)
{
    return json_real((double)half_points / (2 * (rounds->pairings.seats - 1)));
}

static json_t *places_to_json(const struct rounds *rounds)
{
    const struct pairings *pairings = &rounds->pairings;
    AUTO_FREE struct format_place *places = alloc_zeroed(pairings->entries, sizeof *places);
    pairings->format->rank(pairings, places);
    json_t *by_name = json_object();
    for (uint32_t seed = 0; seed < pairings->entries; seed++) {
        json_t *place = json_pack("{si}", "place", (int)places[seed].place);
        if (!is_knockout(rounds)) {
            json_object_set_new(place, "score", points_of(rounds, places[seed].score));
            json_object_set_new(place, "buchholz", points_of(rounds, places[seed].buchholz));
        }
        json_object_set_new(by_name, name_of(rounds, seed), place);
    }
    return by_name;
}

static void add_winner(const struct rounds *rounds, const struct pairing *pairing, json_t *table)
{
    uint32_t winner = knockout_winner(&rounds->pairings, pairing);
    bool is_decided = winner != UINT32_MAX;
    json_object_set_new(table, "finished", json_boolean(is_decided));
    json_object_set_new(table, "winner",
                        is_decided ? json_string(name_of(rounds, winner)) : json_null());
    json_object_set_new(table, "by_seed", json_boolean(is_decided && knockout_is_level(pairing)));
}

static json_t *table_to_json(const struct rounds *rounds, const struct pairing *pairing)
{
    json_t *entries = json_array();
    for (unsigned i = 0; i < pairing->size; i++) {
        json_t *entry = json_pack("{ss so}", "name", name_of(rounds, pairing->entries[i]), "points",
                                  points_of(rounds, pairing->half_points[i]));
        if (is_knockout(rounds))
            json_object_set_new(entry, "seed", json_integer(pairing->entries[i] + 1));
        json_array_append_new(entries, entry);
    }
    json_t *table = json_pack("{so s[] sb}", "entries", entries, "matches", "finished",
                              pairing_is_played(&rounds->pairings, pairing));
    if (is_knockout(rounds))
        add_winner(rounds, pairing, table);
    return table;
}

static json_t *title_of(const struct rounds *rounds, unsigned round)
{
    static const char *const last_titles[] = {"Final", "Semi-finals", "Quarter-finals"};
    unsigned later = rounds->pairings.format->count_rounds(&rounds->pairings) - round;
    size_t named = rounds->pairings.seats == 2 ? COUNT_OF(last_titles) : 1;
    return is_knockout(rounds) && later < named ? json_string(last_titles[later])
                                                : json_sprintf("Round %u", round);
}

char *rounds_to_json(const struct rounds *rounds, bool is_finished)
{
    const struct pairings *pairings = &rounds->pairings;
    json_t *list = json_array();
    for (unsigned round = 1; round <= pairings->rounds; round++)
        json_array_append_new(list, json_pack("{si so s[]}", "round", (int)round, "title",
                                              title_of(rounds, round), "tables"));
    json_auto_t *tables = json_array();
    for (size_t i = 0; i < pairings->count; i++) {
        json_t *table = table_to_json(rounds, &pairings->items[i]);
        json_t *round = json_array_get(list, pairings->items[i].round - 1);
        json_array_append(json_object_get(round, "tables"), table);
        json_array_append_new(tables, table);
    }
    for (size_t i = 0; i < rounds->schedule->list.count; i++) {
        const struct round_match *match = &rounds->matches[i];
        if (match->is_played)
            json_array_append_new(
                json_object_get(json_array_get(tables, match->pairing), "matches"),
                json_sprintf("%016" PRIx64, match->id));
    }
    json_auto_t *all =
        json_pack("{ss si sb so so}", "format", pairings->format->name, "planned_rounds",
                  (int)pairings->format->count_rounds(pairings), "finished", is_finished, "rounds",
                  list, "places", places_to_json(rounds));
    return json_dumps(all, JSON_COMPACT | JSON_REAL_PRECISION(10));
}
