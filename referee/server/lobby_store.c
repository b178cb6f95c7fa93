#include "referee/server/lobby_store.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "referee/store/browse.h"
#include "referee/store/games.h"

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
static bool note_roster(struct lobby_store *file, const struct roster *roster, struct error *err)
{
    char *noted;
    if (!store_get_note(file->store, ROSTER_NOTE, &noted, err))
        return false;
    struct buffer lines = {0};
    if (noted) {
        file->roster_names = string_list_split(noted, '\n');
        buffer_append_text(&lines, noted);
    }
    size_t noted_length = lines.length;
    for (size_t i = 0; i < roster->count; i++) {
        if (!string_list_has(&file->roster_names, roster->members[i].name))
            buffer_printf(&lines, "%s%s", lines.length ? "\n" : "", roster->members[i].name);
    }
    bool is_noted = lines.length == noted_length ||
                    store_set_note(file->store, ROSTER_NOTE, buffer_text(&lines), err);
    buffer_free(&lines);
    free(noted);
    return is_noted;
}

static struct store *open_store(const char *path, struct error *err)
{
    struct store *store = store_open(path, STORE_WRITE, err);
    bool is_open = store && store_require_term(store, "kind", "serve", err);
    for (size_t i = 0; is_open && game_at(i); i++)
        is_open = store_require_rules(store, game_at(i), err);
    if (is_open)
        return store;
    store_close(store);
    return NULL;
}

bool lobby_store_open(struct lobby_store *file, const char *path, const struct roster *roster,
                      struct error *err)
{
    *file = (struct lobby_store){.store = open_store(path, err)};
    if (!file->store || !note_roster(file, roster, err))
        return false;
    file->reader = store_open(path, STORE_READ, err);
    if (!file->reader)
        return false;
    store_set_patience(file->store, WRITER_PATIENCE_MS);
    store_set_patience(file->reader, READER_PATIENCE_MS);
    file->writer = store_writer_open(file->store, err);
    return file->writer != NULL;
}

/* A store's error ends with advice to run the command again, which would not help here. */
static void drop_advice(struct error *err)
{
    char *advice = strrchr(err->text, ';');
    if (advice)
        *advice = '\0';
}

bool lobby_store_is_blocked(struct lobby_store *file, struct error *cause)
{
    bool is_blocked = store_writer_is_blocked(file->writer, cause);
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
static void rescue(const struct lobby_store *file, struct store_jobs *jobs, struct error *err)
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
    text_append_shell_word(&command, store_path(file->store));
    text_append_shell_word(&command, path);
    error_set(err, ERROR_SYSTEM,
              "%s; the last matches are saved elsewhere. Make room, and before the machine is "
              "restarted run: %s",
              err->text, buffer_text(&command));
    buffer_free(&command);
    free(path);
}

bool lobby_store_close(struct lobby_store *file, bool is_temporary, struct error *err)
{
    struct store_jobs held = STAILQ_HEAD_INITIALIZER(held);
    struct error failure;
    if (file->writer)
        store_writer_close_holding(file->writer, &held, &failure);
    bool is_whole = STAILQ_EMPTY(&held) || is_temporary;
    if (!is_whole) {
        rescue(file, &held, &failure);
        *err = failure;
    }
    store_jobs_release(&held);
    string_list_free(&file->roster_names);
    store_close(file->reader);
    store_close(file->store);
    return is_whole;
}
