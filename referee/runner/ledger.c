#include "referee/runner/ledger.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/house.h"
#include "referee/runner/fixture.h"
#include "referee/runner/table_record.h"
#include "referee/store/browse.h"

#include <stdlib.h>
#include <unistd.h>

#define ROSTER_NOTE "roster names"
#define RESCUE_SUFFIX ".db"

enum {
    /* A file that another program keeps locked for longer stops play, as a full disk does. */
    WRITER_PATIENCE_MS = 3000,
    READER_PATIENCE_MS = 200,
};

/* A name that a password has guarded stays guarded, in a later run without the roster. */
static bool note_roster(struct ledger *ledger, const struct roster *roster, struct error *err)
{
    char *noted;
    if (!store_get_note(ledger->store, ROSTER_NOTE, &noted, err))
        return false;
    struct buffer lines = {0};
    if (noted) {
        ledger->roster_names = string_list_split(noted, '\n');
        buffer_append_text(&lines, noted);
    }
    size_t noted_length = lines.length;
    for (size_t i = 0; i < roster->count; i++) {
        if (!string_list_has(&ledger->roster_names, roster->members[i].name))
            buffer_printf(&lines, "%s%s", lines.length ? "\n" : "", roster->members[i].name);
    }
    bool is_noted = lines.length == noted_length ||
                    store_set_note(ledger->store, ROSTER_NOTE, buffer_text(&lines), err);
    buffer_free(&lines);
    free(noted);
    return is_noted;
}

static struct store *open_store(const char *path, struct error *err)
{
    struct store *store = store_open(path, STORE_WRITE, err);
    if (store && store_require_term(store, "kind", "serve", err))
        return store;
    store_close(store);
    return NULL;
}

bool ledger_open(struct ledger *ledger, const char *path, const struct roster *roster,
                 struct error *err)
{
    *ledger = (struct ledger){.store = open_store(path, err)};
    if (!ledger->store || !note_roster(ledger, roster, err))
        return false;
    ledger->reader = store_open(path, STORE_READ, err);
    if (!ledger->reader)
        return false;
    store_set_patience(ledger->store, WRITER_PATIENCE_MS);
    store_set_patience(ledger->reader, READER_PATIENCE_MS);
    ledger->writer = store_writer_open(ledger->store, err);
    return ledger->writer != NULL;
}

/* A store's error ends with advice to run the command again, which would not help here. */
static void drop_advice(struct error *err)
{
    char *advice = strrchr(err->text, ';');
    if (advice)
        *advice = '\0';
}

bool ledger_is_blocked(struct ledger *ledger, struct error *cause)
{
    bool is_blocked = store_writer_is_blocked(ledger->writer, cause);
    if (is_blocked)
        drop_advice(cause);
    return is_blocked;
}

/* The path of a new results file that holds the jobs, or NULL. The caller frees it. */
static char *rescue_in(const char *folder, struct store_jobs *jobs)
{
    char *path = path_join(folder, "unsaved-matches-XXXXXX" RESCUE_SUFFIX);
    int descriptor = mkstemps(path, strlen(RESCUE_SUFFIX));
    if (descriptor >= 0) {
        close(descriptor);
        struct error ignored;
        struct store *store = open_store(path, &ignored);
        bool is_saved = store && store_jobs_write(jobs, store, &ignored);
        store_close(store);
        if (is_saved)
            return path;
        unlink(path);
    }
    free(path);
    return NULL;
}

/* Adds to the error what became of the jobs. */
static void rescue(const struct ledger *ledger, struct store_jobs *jobs, struct error *err)
{
    const char *temporary = getenv("TMPDIR");
    char *path = rescue_in(temporary && *temporary ? temporary : "/tmp", jobs);
    /* That folder is often on the disk that is full. This one is in memory. */
    if (!path)
        path = rescue_in("/dev/shm", jobs);
    drop_advice(err);
    if (!path) {
        error_set(err, ERROR_SYSTEM,
                  "%s, nor any other file; the last matches are lost, but for their results in "
                  "the log",
                  err->text);
        return;
    }

    struct buffer command = {0};
    buffer_append_text(&command, "referee merge");
    text_append_shell_word(&command, store_path(ledger->store));
    text_append_shell_word(&command, path);
    error_set(err, ERROR_SYSTEM,
              "%s; the last matches are saved elsewhere. Make room, and before the machine is "
              "restarted run: %s",
              err->text, buffer_text(&command));
    buffer_free(&command);
    free(path);
}

bool ledger_close(struct ledger *ledger, bool is_temporary, struct error *err)
{
    struct store_jobs held = STAILQ_HEAD_INITIALIZER(held);
    struct error failure;
    if (ledger->writer)
        store_writer_close_holding(ledger->writer, &held, &failure);
    bool is_whole = STAILQ_EMPTY(&held) || is_temporary;
    if (!is_whole) {
        rescue(ledger, &held, &failure);
        *err = failure;
    }
    store_jobs_release(&held);
    string_list_free(&ledger->roster_names);
    store_close(ledger->reader);
    store_close(ledger->store);
    return is_whole;
}

bool ledger_find(struct ledger *ledger, const char *match, bool *is_stored, struct error *err)
{
    int64_t number;
    bool is_read = store_get_number(ledger->reader, match, &number, err);
    *is_stored = number > 0;
    return is_read;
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
            .bot = strcmp(hash, ENTRANT_REMOTE) == 0 ? hash : job->names.items[seat],
            .is_current = true,
        };
        if (!store_put_entry(store, &entry, err))
            return false;
        outcome->seats[seat].entry = entry.id;
    }
    return store_put_match(store, &job->match, err);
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

void ledger_add(struct ledger *ledger, const struct table *table, const struct host *host,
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
            string_list_add(&job->hashes, ENTRANT_REMOTE);
        }
    }
    store_writer_add(ledger->writer, &job->job);
}

void ledger_uncount(struct ledger *ledger, const char *match)
{
    store_writer_add(ledger->writer, &new_job(match, false)->job);
}
