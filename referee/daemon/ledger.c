#include "referee/daemon/ledger.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "common/host/house.h"
#include "referee/daemon/table_record.h"
#include "referee/tournament/fixture.h"

#include <stdlib.h>

#define LAST_MATCH_NOTE "last match"

struct store *ledger_open(const char *path, uint64_t *last_match, struct error *err)
{
    struct store *store = store_open(path, STORE_WRITE, err);
    int64_t last = 0;
    if (store && store_begin(store, err) &&
        store_end(store,
                  store_require_term(store, "kind", "serve", err) &&
                      store_get_count(store, LAST_MATCH_NOTE, &last, err),
                  err)) {
        *last_match = (uint64_t)last;
        return store;
    }
    store_close(store);
    return NULL;
}

struct ledger_job {
    struct store_job job;
    char *id;
    bool counts;
    struct stored_match match; /* without players, if it is only to stop counting */
    struct buffer record;
    struct string_list names;
    struct string_list hashes;
};

static bool put_match(struct ledger_job *job, struct store *store, struct error *err)
{
    struct outcome *outcome = &job->match.outcome;
    for (unsigned seat = 0; seat < outcome->players; seat++) {
        const char *hash = job->hashes.items[seat];
        struct stored_entry entry = {
            .name = job->names.items[seat],
            .hash = hash,
            .bot = strcmp(hash, CONTESTANT_REMOTE) == 0 ? hash : job->names.items[seat],
            .is_current = true,
        };
        if (!store_put_entry(store, &entry, err))
            return false;
        outcome->seats[seat].entry = entry.id;
    }
    int64_t last;
    int64_t number = strtoll(job->id, NULL, 10);
    return store_put_match(store, &job->match, err) &&
           store_get_count(store, LAST_MATCH_NOTE, &last, err) &&
           (number < last || store_set_count(store, LAST_MATCH_NOTE, number, err));
}

static bool write_job(struct store_job *base, struct store *store, struct error *err)
{
    struct ledger_job *job = CONTAINER_OF(base, struct ledger_job, job);
    return (job->match.outcome.players == 0 || put_match(job, store, err)) &&
           (job->counts || store_uncount(store, job->id, err));
}

static void free_job(struct store_job *base)
{
    struct ledger_job *job = CONTAINER_OF(base, struct ledger_job, job);
    string_list_free(&job->names);
    string_list_free(&job->hashes);
    buffer_free(&job->record);
    free(job->id);
    free(job);
}

static struct ledger_job *new_job(const char *id, bool counts)
{
    struct ledger_job *job = alloc_zeroed(1, sizeof *job);
    job->job = (struct store_job){.write = write_job, .release = free_job};
    job->id = alloc_text(id);
    job->counts = counts;
    return job;
}

/* With its options and a prefix, so that it is mistaken neither for a client nor for its kin. */
static void add_house_bot(struct ledger_job *job, const struct entry *bot)
{
    bool has_prefix = text_starts_with(bot->spelled, HOUSE_PREFIX);
    char *spelled = alloc_printf("%s%s", has_prefix ? "" : HOUSE_PREFIX, bot->spelled);
    char *name = name_from_text(spelled);
    name_claim(&job->names, name);
    string_list_add(&job->hashes, bot->hash);
    free(name);
    free(spelled);
}

void ledger_add(struct store_writer *writer, const struct table *table, const struct host *host,
                struct entry *const *house_bots, bool is_rated)
{
    const struct timeline *timeline = table->match->timeline;
    struct result result;
    match_result(table->match, &result);
    struct ledger_job *job = new_job(table->match->id, is_rated && !result_is_void(&result));
    table_write_record(table, host, &job->record);
    int64_t dice_group = seed_dice_group(timeline->seed);
    job->match = (struct stored_match){
        .outcome = {job->id, result.reason, dice_group, result.players},
        .game = timeline->game->name,
        .record = {job->record.bytes, job->record.length - 1},
    };
    for (unsigned i = 0; i < result.players; i++) {
        const struct seat_result *seat = &result.seats[i];
        job->match.outcome.seats[i] = (struct placing){0, seat->rank, seat->verdict, seat->score};
        if (house_bots[i]) {
            add_house_bot(job, house_bots[i]);
        } else {
            string_list_add(&job->names, seat->name);
            string_list_add(&job->hashes, CONTESTANT_REMOTE);
        }
    }
    store_writer_add(writer, &job->job);
}

void ledger_uncount(struct store_writer *writer, const char *match)
{
    store_writer_add(writer, &new_job(match, false)->job);
}
