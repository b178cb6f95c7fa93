/* What --entries names: a learning system's download or plain entries, in a folder or an archive.
 */
#pragma once

#include "referee/course/upload.h"

enum {
    DOWNLOAD_KEY_MARK = '#', /* in an upload's place, between the download and the student's id */
};

/*
 * Adds an upload for each student, group or plain entry. An archive is unpacked in the workspace.
 * `own_files` are no entries, even if they lie among them.
 */
bool download_read(const char *path, const struct string_list *own_files,
                   struct workspace *workspace, struct uploads *uploads, struct error *err);

/* Set the workspace, and zero the rest. */
struct download_cache {
    struct workspace *workspace;
    struct string_list paths;
    struct uploads uploads;
};

/* Whether it is [NAME=]DOWNLOAD#KEY[:CHOICE], as a results file has an entry of a download. */
bool download_is_in_word(const char *word);
/* Adds the upload that such a word names. */
bool download_add_word(struct download_cache *cache, const char *word, struct uploads *uploads,
                       struct error *err);
void download_cache_free(struct download_cache *cache);
/* Replaces each such word by a BOT that entry_load takes, whose files may lie in the workspace. */
bool download_take_out(struct string_list *bots, struct workspace *workspace, struct error *err);
