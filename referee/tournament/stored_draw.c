#include "referee/tournament/stored_draw.h"

#include "referee/store/browse.h"

#include <inttypes.h>
#include <stdlib.h>

#define NOTE "drawn tables"
/* An array of what NOTE has held before, the latest first. */
#define EARLIER_NOTE "earlier drawn tables"

static int compare_with_entrant(const void *name, const void *entrant)
{
    return strcmp(name, ((const struct entrant *)entrant)->name);
}

static uint32_t find_entry(const struct entrants *entrants, const json_t *name)
{
    const struct entrant *found =
        json_is_string(name) ? bsearch(json_string_value(name), entrants->items, entrants->count,
                                       sizeof *found, compare_with_entrant)
                             : NULL;
    return found ? (uint32_t)(found - entrants->items) : FIXTURE_NOBODY;
}

/* A table with an entry that has left is dropped. */
static void read_groups(const json_t *groups, const struct entrants *entrants,
                        struct group_list *list)
{
    for (size_t i = 0; i < json_array_size(groups); i++) {
        uint32_t group[GAME_MAX_PLAYERS];
        unsigned found = 0;
        for (unsigned seat = 0; seat < list->seats; seat++) {
            group[seat] = find_entry(entrants, json_array_get(json_array_get(groups, i), seat));
            found += group[seat] != FIXTURE_NOBODY;
        }
        if (found == list->seats)
            group_list_add(list, group);
    }
}

static json_t *groups_json(const struct group_list *list, const struct entrants *entrants)
{
    json_t *groups = json_array();
    for (size_t i = 0; i < list->count; i++) {
        json_t *names = json_array();
        for (unsigned seat = 0; seat < list->seats; seat++)
            json_array_append_new(names,
                                  json_string(entrants->items[group_list_at(list, i)[seat]].name));
        json_array_append_new(groups, names);
    }
    return groups;
}

static void digest_question(const struct entrants *entrants, unsigned games_each,
                            char question[static DIGEST_TEXT_SIZE])
{
    char games[16];
    snprintf(games, sizeof games, "%u", games_each);
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, games);
    for (unsigned i = 0; i < entrants->count; i++)
        digest_add_text(&digest, entrants->items[i].name);
    digest_end(&digest, question);
}

static json_t *to_json(const struct entrants *entrants, const char *question,
                       const struct draw *draws, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{so so}", "tables",
                                              groups_json(&draws[i].tables, entrants), "singles",
                                              groups_json(&draws[i].singles, entrants)));
    return json_pack("{ss so}", "for", question, "draws", list);
}

static bool load_note(struct store *store, const char *name, json_t **value, struct error *err)
{
    AUTO_FREE char *text = NULL;
    if (!store_get_note(store, name, &text, err))
        return false;
    *value = text ? json_loads(text, 0, NULL) : NULL;
    return true;
}

static bool save_note(struct store *store, const char *name, const json_t *value, struct error *err)
{
    AUTO_FREE char *text = json_dumps(value, JSON_COMPACT);
    return store_set_note(store, name, text, err);
}

/* Appends every draw that the file has had, the latest first. */
static bool load_history(struct store *store, json_t *history, struct error *err)
{
    json_t *latest = NULL;
    json_auto_t *earlier = NULL;
    bool is_loaded =
        load_note(store, NOTE, &latest, err) && load_note(store, EARLIER_NOTE, &earlier, err);
    json_array_append_new(history, latest);
    json_array_extend(history, earlier);
    return is_loaded;
}

static size_t find_answer(const json_t *history, const char *question)
{
    size_t index = 0;
    for (; index < json_array_size(history); index++) {
        const char *answered =
            json_string_value(json_object_get(json_array_get(history, index), "for"));
        if (answered && strcmp(answered, question) == 0)
            break;
    }
    return index;
}

static const json_t *stored_groups(const json_t *stored, size_t variant, const char *key)
{
    return json_object_get(json_array_get(json_object_get(stored, "draws"), variant), key);
}

/* Sets last_seen[entry] to the latest draw that holds it, or past the end if none does. */
static void find_last_seen(const json_t *history, const struct entrants *entrants,
                           size_t *last_seen)
{
    static const char *const keys[] = {"tables", "singles"};
    for (unsigned entry = 0; entry < entrants->count; entry++)
        last_seen[entry] = json_array_size(history);
    for (size_t age = json_array_size(history); age-- > 0;) {
        const json_t *draws = json_object_get(json_array_get(history, age), "draws");
        for (size_t i = 0; i < COUNT_OF(keys) * json_array_size(draws); i++) {
            const json_t *groups = stored_groups(json_array_get(history, age), i / COUNT_OF(keys),
                                                 keys[i % COUNT_OF(keys)]);
            for (size_t group = 0; group < json_array_size(groups); group++) {
                const json_t *names = json_array_get(groups, group);
                for (size_t seat = 0; seat < json_array_size(names); seat++) {
                    uint32_t entry = find_entry(entrants, json_array_get(names, seat));
                    if (entry != FIXTURE_NOBODY)
                        last_seen[entry] = age;
                }
            }
        }
    }
}

/*
 * Each entry brings its tables from the latest draw that held it, as far as all at them have games
 * to spare. Those that have been away go first, because the others' tables have taken their place.
 */
static void inherit_tables(const json_t *history, const size_t *last_seen,
                           const struct entrants *entrants, size_t variant, unsigned games_each,
                           struct group_list *tables)
{
    AUTO_FREE unsigned *games = alloc_zeroed(entrants->count, sizeof *games);
    for (size_t age = json_array_size(history); age-- > 0;) {
        AUTO(group_list) old = {.seats = tables->seats};
        read_groups(stored_groups(json_array_get(history, age), variant, "tables"), entrants, &old);
        for (size_t i = 0; i < old.count; i++) {
            const uint32_t *group = group_list_at(&old, i);
            bool is_brought = false;
            bool fits = true;
            for (unsigned seat = 0; seat < old.seats; seat++) {
                is_brought = is_brought || last_seen[group[seat]] == age;
                fits = fits && games[group[seat]] + old.seats <= games_each;
            }
            if (!is_brought || !fits)
                continue;
            group_list_add(tables, group);
            for (unsigned seat = 0; seat < old.seats; seat++)
                games[group[seat]] += old.seats;
        }
    }
}

static void complete(const struct draw_request *request, struct draw *draws)
{
    const struct tournament_run *run = request->run;
    struct prng prng = prng_seeded(seed_derive_number(run->seed, NOTE));
    draws_complete(draws, request->variants->count, run->entrants.count, request->games_each,
                   &prng);
}

static bool check_all_stored(const struct draw_request *request, const struct draw *draws,
                             bool *are_stored, struct error *err)
{
    AUTO(schedule) schedule = {.plan = *request->plan};
    bool is_read = true;
    for (size_t i = 0; is_read && i < request->variants->count; i++)
        is_read = schedule_add_draw(&schedule, &request->variants->items[i], 1, &draws[i], err);
    int64_t number = 1;
    for (size_t i = 0; is_read && number > 0 && i < schedule.list.count; i++) {
        struct fixture fixture;
        char id[STORE_KEY_SIZE];
        schedule.list.get(&schedule.list, i, &fixture);
        snprintf(id, sizeof id, "%016" PRIx64, fixture_id(&fixture, request->plan->entrants));
        is_read = store_get_number(request->run->store, id, &number, err);
    }
    *are_stored = number > 0;
    return is_read;
}

static bool draw_anew(const struct draw_request *request, const json_t *history, struct draw *draws,
                      struct error *err)
{
    complete(request, draws);
    if (json_array_size(history) == 0)
        return true;
    /* Version 0.1.0 kept only its latest draw. Its first is known by its games being there. */
    bool was_first;
    if (!check_all_stored(request, draws, &was_first, err))
        return false;
    if (was_first)
        return true;

    const struct entrants *entrants = &request->run->entrants;
    AUTO_FREE size_t *last_seen = alloc_zeroed(entrants->count, sizeof *last_seen);
    find_last_seen(history, entrants, last_seen);
    for (size_t i = 0; i < request->variants->count; i++) {
        group_list_free(&draws[i].tables);
        group_list_free(&draws[i].singles);
        inherit_tables(history, last_seen, entrants, i, request->games_each, &draws[i].tables);
    }
    complete(request, draws);
    return true;
}

bool stored_draws_make(const struct draw_request *request, struct draw *draws, struct error *err)
{
    struct store *store = request->run->store;
    const struct entrants *entrants = &request->run->entrants;
    size_t count = request->variants->count;
    char question[DIGEST_TEXT_SIZE];
    digest_question(entrants, request->games_each, question);
    json_auto_t *history = json_array();
    bool is_made = load_history(store, history, err);
    size_t age = find_answer(history, question);
    const json_t *answer = json_array_get(history, age);
    for (size_t i = 0; answer && i < count; i++) {
        read_groups(stored_groups(answer, i, "tables"), entrants, &draws[i].tables);
        read_groups(stored_groups(answer, i, "singles"), entrants, &draws[i].singles);
    }
    is_made = is_made && (answer || draw_anew(request, history, draws, err));
    if (is_made && (!answer || age > 0)) {
        json_auto_t *latest = to_json(entrants, question, draws, count);
        json_array_remove(history, age);
        is_made =
            save_note(store, NOTE, latest, err) && save_note(store, EARLIER_NOTE, history, err);
    }
    return is_made;
}
