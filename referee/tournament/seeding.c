#include "referee/tournament/seeding.h"

#include "common/base/name.h"
#include "referee/ratings/standings_view.h"

#include <stdlib.h>

static void note_bot(void *bots, const struct stored_entry *entry)
{
    if (entry->is_current && strcmp(entry->bot, ENTRANT_REMOTE) != 0)
        json_object_set_new(bots, entry->name, json_string_nocheck(entry->bot));
}

bool seeding_read(const char *path, const struct game *game, struct seeding *seeding,
                  struct error *err)
{
    struct store *store = store_open(path, STORE_READ, err);
    AUTO(standings) standings = {0};
    json_auto_t *bots = json_object();
    bool is_read = store && store_each_entry(store, note_bot, bots, err) &&
                   standings_load(store, game->name, &standings, err) &&
                   (standings.games > 0 ||
                    error_set(err, ERROR_INPUT, "%s has no games of %s", path, game->name));
    for (size_t i = 0; is_read && i < standings.count; i++) {
        const char *name = standings.rows[i].name;
        const char *bot = json_string_value(json_object_get(bots, name));
        string_list_add(&seeding->names, name);
        if (bot)
            string_list_adopt(&seeding->words, alloc_printf("%s=%s", name, bot));
    }
    store_close(store);
    return is_read || error_prefix(err, "--seeding");
}

struct seed {
    size_t rank;
    uint32_t entrant;
};

static int compare_seeds(const void *left, const void *right)
{
    size_t a = ((const struct seed *)left)->rank;
    size_t b = ((const struct seed *)right)->rank;
    return (a > b) - (a < b);
}

static uint32_t *sort_by_seed(const struct seeding *seeding, const struct entrants *entrants)
{
    AUTO_FREE struct seed *seeds = alloc_zeroed(entrants->count, sizeof *seeds);
    for (uint32_t i = 0; i < entrants->count; i++)
        seeds[i] = (struct seed){seeding->names.count + entrants->items[i].position, i};
    for (size_t rank = 0; rank < seeding->names.count; rank++) {
        const struct entrant *entrant = entrants_find(entrants, seeding->names.items[rank]);
        if (entrant)
            seeds[entrant - entrants->items].rank = rank;
    }
    qsort(seeds, entrants->count, sizeof *seeds, compare_seeds);
    uint32_t *order = alloc_zeroed(entrants->count, sizeof *order);
    for (uint32_t i = 0; i < entrants->count; i++)
        order[i] = seeds[i].entrant;
    return order;
}

uint32_t *seeding_apply(const struct seeding *seeding, unsigned top, struct entrants *entrants)
{
    AUTO_FREE uint32_t *order = sort_by_seed(seeding, entrants);
    for (unsigned seed = 0; seed < entrants->count; seed++) {
        struct entrant *entrant = &entrants->items[order[seed]];
        if (seeding->names.count > 0 && !name_is_taken(&seeding->names, entrant->name))
            error_warn("%s is not in the --seeding file, so it is seeded last", entrant->name);
        if (top > 0 && seed >= top)
            entrant->hold_reason = alloc_text("it is not among the top seeds");
    }
    entrants_drop_held(entrants);
    return sort_by_seed(seeding, entrants);
}

void seeding_free(struct seeding *seeding)
{
    string_list_free(&seeding->names);
    string_list_free(&seeding->words);
}
