/* How the files of an entry in one language become a command to run. */
#pragma once

#include "common/host/entry.h"

struct submission {
    struct host *host;
    const struct game *game;
    const char *path;                     /* a file or a folder; canonical */
    const struct string_list *files;      /* as contents_list gives them */
    const char *select;                   /* what followed the colon, or NULL */
    const char *shown;                    /* the path as the user spelled it */
    bool is_frozen;                       /* so nothing above `path` belongs to it */
    const struct library_rule *libraries; /* NULL allows any */
};

struct language {
    const char *name;
    const char *sought; /* for a message: "a .py file" */
    /* Whether this file, of an entry or as an entry, is in the language. */
    bool (*claims)(const char *path);
    /* Fills in the entry's command, folder, code and flags. It may give it a name. */
    bool (*prepare)(const struct submission *submission, struct entry *entry, struct error *err);
};

extern const struct language python_language;
extern const struct language c_language;
extern const struct language r_language;
extern const struct language java_language;
extern const struct language executable_language;

/* Prepares it in the language that most of its files are in. */
bool language_prepare(const struct submission *submission, struct entry *entry, struct error *err);
/* For a module that is named as an import would name it. `submission->path` is that name. */
bool python_prepare_module(const struct submission *submission, struct entry *entry,
                           struct error *err);
/* Whether it holds R, if only in a .txt file, which is notes or data in any other language. */
bool r_has_source(const struct submission *submission);
/* Whether a folder holds a program called `bot`, or one that the user selected. */
bool executable_is_chosen(const struct submission *submission);
/* Whether the user selected a C file, or selected nothing where one calls referee_run. */
bool c_is_chosen(const struct submission *submission);
/* Warns if the built program that `entry` runs is older than the C sources beside it. */
void c_warn_of_stale_build(const struct submission *submission, const struct entry *entry);
