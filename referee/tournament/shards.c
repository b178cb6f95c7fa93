#include "referee/tournament/shards.h"

#include "common/base/files.h"
#include "common/base/output.h"
#include "referee/store/merge.h"

#include <stdlib.h>

#define SHARD_NOTE "shard "

/* All are compared before anything is written. */
static bool check_inputs(const struct string_list *paths, struct error *err)
{
    struct store *model = NULL;
    bool fit = true;
    for (size_t i = 0; fit && i < paths->count; i++) {
        if (i == 0 && !path_exists(paths->items[0]))
            continue;
        AUTO_FREE char *kind = NULL; /* an empty store has none */
        struct store *store = store_open(paths->items[i], STORE_READ, err);
        /* A writer that was killed at once leaves an empty file, once it is rolled back. */
        if (!store && file_is_empty(paths->items[i]))
            continue;
        fit = store && store_get_term(store, "kind", &kind, err) &&
              (!model || store_check_same_competition(model, store, err));
        if (!model && kind)
            model = store;
        else
            store_close(store);
    }
    store_close(model);
    return fit;
}

static const char *find_note(const struct string_list *notes, long index, long count)
{
    char name[64];
    snprintf(name, sizeof name, SHARD_NOTE "%ld/%ld", index, count);
    for (size_t i = 0; i < notes->count; i += 2) {
        if (strcmp(notes->items[i], name) == 0)
            return notes->items[i + 1];
    }
    return NULL;
}

static void name_missing_shards(const struct string_list *notes, int64_t planned)
{
    AUTO(string_list) counts = {0};
    for (size_t i = 0; i < notes->count; i += 2) {
        const char *slash = strchr(notes->items[i], '/');
        if (!slash || string_list_has(&counts, slash))
            continue;
        string_list_add(&counts, slash);
        long count = strtol(slash + 1, NULL, 10);
        for (long index = 1; index <= count; index++) {
            const char *finished = find_note(notes, index, count);
            if (!finished || strtoll(finished, NULL, 10) < planned)
                error_warn("shard %ld/%ld is %s", index, count,
                           finished ? "unfinished" : "missing");
        }
    }
}

static bool sum_up(struct store *store, struct merge_summary *summary, struct error *err)
{
    AUTO(string_list) notes = {0};
    bool read = store_count_matches(store, &summary->counted, err) &&
                store_get_count(store, "planned", &summary->planned, err) &&
                store_list_notes(store, SHARD_NOTE, &notes, err);
    if (read && summary->counted < summary->planned)
        name_missing_shards(&notes, summary->planned);
    return read;
}

bool shards_merge(const struct string_list *paths, struct merge_summary *summary, struct error *err)
{
    /* It may be among the inputs, as in `merge all.db *.db`, because it is only added to. */
    struct output_plan plan = {0};
    output_plan_file(&plan, "OUT", paths->items[0], OUTPUT_RESULTS);
    struct store *store = output_plan_check(&plan, err) && check_inputs(paths, err)
                              ? store_open(paths->items[0], STORE_WRITE, err)
                              : NULL;
    *summary = (struct merge_summary){0};
    bool merged = store != NULL;
    for (size_t i = 1; merged && i < paths->count; i++) {
        if (!path_is_same_file(paths->items[0], paths->items[i]) && !file_is_empty(paths->items[i]))
            merged = store_merge_from(store, paths->items[i], &summary->duplicates, err);
    }
    merged = merged && sum_up(store, summary, err);
    store_close(store);
    return merged;
}
