/* referee merge */
#include "referee/store/merge.h"
#include "common/base/cli.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "referee/cli/commands.h"

#include <inttypes.h>
#include <stdlib.h>

#define SHARD_NOTE "shard "

static bool is_empty(struct store *store, bool *empty, struct error *err)
{
    char *kind = NULL;
    bool read = store_get_term(store, "kind", &kind, err);
    *empty = !kind;
    free(kind);
    return read;
}

/* All are compared before anything is written. */
static bool check_inputs(const struct string_list *paths, struct error *err)
{
    struct store *model = NULL;
    bool fit = true;
    for (size_t i = 0; fit && i < paths->count; i++) {
        if (i == 0 && !path_exists(paths->items[0]))
            continue;
        bool empty = true;
        struct store *store = store_open(paths->items[i], STORE_READ, err);
        /* A writer that was killed at once leaves an empty file, after opening has rolled it back.
         */
        if (!store && file_is_empty(paths->items[i]))
            continue;
        fit = store && is_empty(store, &empty, err) &&
              (!model || store_check_same_competition(model, store, err));
        if (!model && !empty)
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
    struct string_list counts = {0};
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
    string_list_free(&counts);
}

static bool report(struct store *store, int64_t duplicates, struct error *err)
{
    int64_t counted;
    int64_t planned;
    struct string_list notes = {0};
    bool read = store_count_matches(store, &counted, err) &&
                store_get_count(store, "planned", &planned, err) &&
                store_list_notes(store, SHARD_NOTE, &notes, err);
    if (read && counted < planned)
        name_missing_shards(&notes, planned);
    if (read && planned == 0)
        printf("%s holds %" PRId64 " games that count; %" PRId64 " duplicates were dropped.\n",
               store_path(store), counted, duplicates);
    else if (read)
        printf("%s holds %" PRId64 " of %" PRId64 " games; %" PRId64 " duplicates were dropped.\n",
               store_path(store), counted, planned, duplicates);
    string_list_free(&notes);
    return read;
}

static bool merge(const struct string_list *paths, struct error *err)
{
    /* It may be among the inputs, as in `merge all.db *.db`, because it is only added to. */
    struct output_plan plan = {0};
    output_plan_file(&plan, "OUT", paths->items[0], OUTPUT_RESULTS);
    struct store *store = output_plan_check(&plan, err) && check_inputs(paths, err)
                              ? store_open(paths->items[0], STORE_WRITE, err)
                              : NULL;
    int64_t duplicates = 0;
    bool merged = store != NULL;
    for (size_t i = 1; merged && i < paths->count; i++) {
        if (!path_is_same_file(paths->items[0], paths->items[i]) && !file_is_empty(paths->items[i]))
            merged = store_merge_from(store, paths->items[i], &duplicates, err);
    }
    merged = merged && report(store, duplicates, err);
    store_close(store);
    return merged;
}

int command_merge(int argc, char **argv)
{
    const struct cli_syntax syntax = {
        .command = "referee merge",
        .arguments = "OUT DB...",
        .summary = "Adds the matches of each DB to OUT, once each, and names the shards that are "
                   "missing. All must be\nof one tournament.",
        .example = "referee merge class.db shard-*.db",
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count >= 2 ||
                 cli_refuse(&syntax, &err, "name the file to write, and those to read")) &&
                merge(&words, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
