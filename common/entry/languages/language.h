/* How the bots of one language are found in an entry, and become commands to run. */
#pragma once

#include "common/entry/candidate.h"
#include "common/entry/entry.h"

struct submission {
    struct host *host;
    const struct game *game;
    const char *path;                /* a file or a folder; canonical */
    const struct string_list *files; /* as contents_list gives them */
    const char *select;              /* what followed the colon, or NULL */
    const char *shown;               /* the path as the user spelled it */
    bool is_frozen;                  /* so nothing above `path` belongs to it */
    bool is_archive;
    const struct library_rule *libraries; /* NULL allows any */
};

enum preparation {
    PREPARATION_DONE,
    PREPARATION_BROKEN, /* the bot's own code does not compile */
    PREPARATION_FAILED,
};

struct language {
    const char *name;
    const char *sought; /* for a message: "a .py file" */
    /* Whether this file, of an entry or as an entry, is in the language. */
    bool (*claims)(const char *path);
    /* A quick look at such a file, for when `find` fails. NULL if any may be. */
    bool (*may_be_bot)(const char *path);
    /* Adds all that could play, and runs none of it. It fails only if it cannot look. */
    bool (*find)(const struct submission *submission, struct candidates *found, struct error *err);
    /* Fills in the entry's command, folder, code and flags. */
    enum preparation (*prepare)(const struct submission *submission, const struct candidate *bot,
                                struct entry *entry, struct error *err);
};

extern const struct language python_language;
extern const struct language c_language;
extern const struct language r_language;
extern const struct language java_language;
extern const struct language executable_language;

/* The whole paths of its own files of one kind. */
struct string_list submission_list(const struct submission *submission,
                                   bool (*is_wanted)(const char *path));
/* The end of such a path, as `files` has it. */
const char *submission_file_of(const struct submission *submission, const char *path);

/* For a module that is named as an import would name it. `submission->path` is that name. */
bool python_prepare_module(const struct submission *submission, struct entry *entry,
                           struct error *err);
/* For the file that holds a staff's `class Game`. The submission has no game. */
bool python_prepare_rules(const struct submission *submission, struct entry *entry,
                          struct error *err);
/* Makes one bot of a program and the sources beside it, once every language has been searched. */
void executable_settle_ranks(struct candidates *found);
/* Warns if the built program that `entry` runs is older than the C sources beside it. */
void c_warn_of_stale_build(const struct submission *submission, const struct entry *entry);
