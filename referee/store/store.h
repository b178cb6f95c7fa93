/*
 * The results file: one SQLite database. docs/results-file.md describes its tables.
 *
 * Every function here blocks, and a store is used by one thread at a time. During play, that is the
 * thread of a store_writer.
 */
#pragma once

#include "common/base/lines.h"
#include "common/base/string_list.h"
#include "referee/store/outcome.h"

enum {
    STORE_KEY_SIZE = 17, /* a match's id: 16 hexadecimal digits */
};

/* The note in which a Swiss or a knockout keeps its rounds and places, as JSON. */
#define STORE_ROUNDS_NOTE "pairings"

enum store_mode {
    STORE_READ,
    STORE_WRITE, /* makes the file if need be, and keeps any other writer out */
};

struct store;

/* A NULL path is a store in memory. A file that is not ours is refused, and left as it is. */
struct store *store_open(const char *path, enum store_mode mode, struct error *err);
void store_close(struct store *store);
const char *store_path(const struct store *store);

/* A file of an older version is migrated as part of the transaction. */
bool store_begin(struct store *store, struct error *err);
/* Commits if `succeeded`, and otherwise takes back all since store_begin. Returns whether it held.
 */
bool store_end(struct store *store, bool succeeded, struct error *err);

/* Terms (the game, the seed, ...) never change. One that is stored with another value is refused.
 */
bool store_require_term(struct store *store, const char *name, const char *value,
                        struct error *err);
/* Each sets *value to a string that the caller frees, or to NULL if there is none. */
bool store_get_term(struct store *store, const char *name, char **value, struct error *err);
bool store_get_note(struct store *store, const char *name, char **value, struct error *err);
/* Notes (the number of rounds, ...) may change. */
bool store_set_note(struct store *store, const char *name, const char *value, struct error *err);

/* The same for a number, which is 0 if there is none. */
bool store_get_count(struct store *store, const char *name, int64_t *count, struct error *err);
bool store_set_count(struct store *store, const char *name, int64_t count, struct error *err);

/* One version of an entry. A resubmission has the same name and another hash. */
struct stored_entry {
    uint32_t id; /* from 1, and small */
    const char *name;
    const char *hash;
    const char *bot;     /* a BOT that loads it again, from any folder */
    const char *problem; /* why it cannot be played, or NULL */
    bool is_current;     /* it was in the latest run */
};

/* Makes every entry not current, before the present ones are put. */
bool store_retire_entries(struct store *store, struct error *err);
bool store_restore_entry(struct store *store, uint32_t id, struct error *err);
/* Adds or updates it by name and hash, and sets entry->id. */
bool store_put_entry(struct store *store, struct stored_entry *entry, struct error *err);
/* In the order of their names. What `visit` gets is valid only during the call. */
bool store_each_entry(struct store *store, void (*visit)(void *, const struct stored_entry *),
                      void *context, struct error *err);

struct stored_match {
    struct outcome outcome;
    const char *game;
    struct span record;
    struct span logs[GAME_MAX_PLAYERS]; /* empty where none is kept */
};

/* It counts from now on. A match that is stored already is left as it is. */
bool store_put_match(struct store *store, const struct stored_match *match, struct error *err);
bool store_uncount(struct store *store, const char *match, struct error *err);
/* Lets exactly those matches count for which `counts` says so. It is asked once about each. */
bool store_recount(struct store *store, bool (*counts)(void *context, const char *match),
                   void *context, struct error *err);

/* The games of the matches that count, sorted. */
bool store_list_games(struct store *store, struct string_list *games, struct error *err);
/* The matches of that game that count, in the order in which they were stored. */
bool store_each_outcome(struct store *store, const char *game,
                        void (*visit)(void *, const struct outcome *), void *context,
                        struct error *err);
/* The same, among the matches that were stored `first` to `last`, counting from 1. */
bool store_each_outcome_between(struct store *store, const char *game, int64_t first, int64_t last,
                                void (*visit)(void *, const struct outcome *), void *context,
                                struct error *err);
/* The records that count, in the order of their ids. Each is one line, without its end. */
bool store_each_record(struct store *store, void (*visit)(void *, struct span record),
                       void *context, struct error *err);
/* Appends a match's record, whether or not it counts. An unknown id is an ERROR_INPUT. */
bool store_get_record(struct store *store, const char *match, struct buffer *out,
                      struct error *err);
/* Sets each seat's rank. It sets none if the match is not stored. */
bool store_get_ranks(struct store *store, const char *match,
                     unsigned ranks[static GAME_MAX_PLAYERS], struct error *err);
/* Appends the BOT that loads the version of the entry which had that seat. */
bool store_get_bot(struct store *store, const char *match, unsigned seat, struct buffer *out,
                   struct error *err);
/* Appends what that seat printed, if it was kept. */
bool store_get_log(struct store *store, const char *match, unsigned seat, struct buffer *out,
                   struct error *err);
