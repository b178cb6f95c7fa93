#include "referee/tournament/seeding.h"

#include "referee/ratings/standings_view.h"

#include <stdlib.h>

/* Null stands for a name with several bots, as `several-bots = best` leaves them. */
static void note_bot(void *bots, const struct stored_entry *entry)
{
    if (entry->is_current)
        json_object_set_new(bots, entry->name,
                            json_object_get(bots, entry->name) ? json_null()
                                                               : json_string_nocheck(entry->bot));
}

static bool add_seed(struct seeding *seeding, const char *name, const json_t *stored,
                     struct error *err)
{
    const char *bot = stored ? json_string_value(stored) : ENTRANT_REMOTE;
    if (!bot)
        return error_set(err, ERROR_INPUT,
                         "%s was marked with several bots, so it has no one place; choose its "
                         "`package` and mark again, or seed from a Swiss",
                         name);
    string_list_add(&seeding->names, name);
    string_list_add(&seeding->bots, bot);
    if (strcmp(bot, ENTRANT_REMOTE) != 0)
        string_list_adopt(&seeding->words, alloc_printf("%s=%s", name, bot));
    return true;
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
        is_read =
            entrant_is_opponent(name) || add_seed(seeding, name, json_object_get(bots, name), err);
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

/* A download's entry is named in other ways by a marking, and with a class list. */
static const struct entrant *find_seed(const struct seeding *seeding, size_t rank,
                                       const struct entrants *entrants)
{
    const struct entrant *found = entrants_find(entrants, seeding->names.items[rank]);
    for (unsigned i = 0; !found && i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        if (entrant->upload && entrant->upload->tag &&
            strcmp(entrant->bot, seeding->bots.items[rank]) == 0)
            found = entrant;
    }
    return found;
}

static struct seed *sort_by_seed(const struct seeding *seeding, const struct entrants *entrants)
{
    struct seed *seeds = alloc_zeroed(entrants->count, sizeof *seeds);
    for (uint32_t i = 0; i < entrants->count; i++)
        seeds[i] = (struct seed){seeding->names.count + entrants->items[i].position, i};
    for (size_t rank = 0; rank < seeding->names.count; rank++) {
        const struct entrant *entrant = find_seed(seeding, rank, entrants);
        if (entrant)
            seeds[entrant - entrants->items].rank = rank;
    }
    qsort(seeds, entrants->count, sizeof *seeds, compare_seeds);
    return seeds;
}

uint32_t *seeding_apply(const struct seeding *seeding, unsigned top, struct entrants *entrants)
{
    for (size_t rank = 0; rank < seeding->names.count && (top == 0 || rank < top); rank++) {
        if (!find_seed(seeding, rank, entrants))
            error_warn("%s is seed %zu in the --seeding file, but is not entered",
                       seeding->names.items[rank], rank + 1);
    }
    AUTO_FREE struct seed *all = sort_by_seed(seeding, entrants);
    for (unsigned seed = 0; seed < entrants->count; seed++) {
        struct entrant *entrant = &entrants->items[all[seed].entrant];
        if (seeding->names.count > 0 && all[seed].rank >= seeding->names.count)
            error_warn("%s is not in the --seeding file, so it is seeded last", entrant->name);
        if (top > 0 && seed >= top)
            entrant->hold_reason = alloc_text("it is not among the top seeds");
    }
    entrants_drop_held(entrants);
    AUTO_FREE struct seed *kept = sort_by_seed(seeding, entrants);
    uint32_t *order = alloc_zeroed(entrants->count, sizeof *order);
    for (uint32_t i = 0; i < entrants->count; i++)
        order[i] = kept[i].entrant;
    return order;
}

void seeding_free(struct seeding *seeding)
{
    string_list_free(&seeding->names);
    string_list_free(&seeding->bots);
    string_list_free(&seeding->words);
}
