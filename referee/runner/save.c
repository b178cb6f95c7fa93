#include "referee/runner/save.h"

#include "referee/runner/fixture.h"
#include "referee/runner/table_record.h"
#include "referee/store/replaced.h"

#include <stdlib.h>

enum {
    /* An entry may forfeit hundreds of games, each with a full log. */
    KEPT_LOG_BYTES = 16 * 1024,
};

static bool write_job(struct store_job *job, struct store *store, struct error *err)
{
    struct save_job *save = CONTAINER_OF(job, struct save_job, job);
    for (size_t seat = 0; seat < save->names.count; seat++) {
        const char *hash = save->hashes.items[seat];
        struct stored_entry entry = {
            .name = save->names.items[seat],
            .hash = hash,
            .bot = strcmp(hash, ENTRANT_REMOTE) == 0 ? hash : save->names.items[seat],
            .is_current = true,
        };
        if (!store_put_entry(store, &entry, err))
            return false;
        save->match.outcome.seats[seat].entry = entry.id;
    }
    return (save->match.outcome.players == 0 || store_put_match(store, &save->match, err)) &&
           (!save->is_voided || store_void_match(store, save->id, err)) &&
           (save->counts || store_uncount(store, save->id, err));
}

static void free_job(struct store_job *job)
{
    struct save_job *save = CONTAINER_OF(job, struct save_job, job);
    string_list_free(&save->names);
    string_list_free(&save->hashes);
    buffer_free(&save->bytes);
    free(save->id);
    free(save);
}

static struct save_job *new_job(const char *id)
{
    struct save_job *save = alloc_zeroed(1, sizeof *save);
    save->job = (struct store_job){.write = write_job, .release = free_job};
    save->id = alloc_text(id);
    return save;
}

struct save_job *save_voiding(const char *id)
{
    struct save_job *save = new_job(id);
    save->is_voided = true;
    return save;
}

static void keep_logs(struct save_job *save, const struct table *table, enum kept_logs logs)
{
    struct stored_match *match = &save->match;
    for (unsigned seat = 0; seat < match->outcome.players; seat++) {
        const struct buffer *log = &table->places[seat].log;
        bool is_wanted = logs == LOGS_OF_ALL || match->outcome.seats[seat].verdict != VERDICT_OK;
        if (!is_wanted || log->length == 0)
            continue;
        size_t length = log->length < KEPT_LOG_BYTES ? log->length : KEPT_LOG_BYTES;
        buffer_append(&save->bytes, log->bytes + log->length - length, length);
        match->logs[seat].length = length;
    }
    const char *next = save->bytes.bytes + match->record.length;
    for (unsigned seat = 0; seat < match->outcome.players; seat++) {
        match->logs[seat].bytes = next;
        next += match->logs[seat].length;
    }
}

struct save_job *save_match(const struct table *table, const struct host *host, enum kept_logs logs)
{
    const struct timeline *timeline = table->match->timeline;
    struct result result;
    match_result(table->match, &result);
    struct save_job *save = new_job(table->match->id);
    save->counts = !result_is_void(&result);
    table_write_record(table, host, &save->bytes);
    save->bytes.length--; /* its line's end */
    save->match = (struct stored_match){
        .outcome = {save->id, result.reason, seed_dice_group(timeline->seed), result.players},
        .game = timeline->game->name,
        .record.length = save->bytes.length,
    };
    for (unsigned i = 0; i < result.players; i++) {
        const struct seat_result *seat = &result.seats[i];
        save->match.outcome.seats[i] = (struct placing){0, seat->rank, seat->verdict, seat->score};
    }
    if (logs != LOGS_OF_NONE)
        keep_logs(save, table, logs);
    save->match.record.bytes = save->bytes.bytes;
    return save;
}
