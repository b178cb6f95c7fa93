/* What the files of referee-unpack share. */
#pragma once

#include "common/base/error.h"

#include <archive_entry.h>

/* What an entry has used of its limits. */
struct unpack_usage {
    int64_t bytes;
    unsigned files;
    int64_t left_out_bytes;
    unsigned left_out_files;
};

struct unpacking {
    const char *path; /* absolute, if it is read more than once */
    const char *folder;
    bool only_counts; /* by the sizes that the archive declares */
    struct unpack_usage used;

    struct archive *reader;
    struct archive *writer;
    bool is_unknown_format;
};

typedef bool (*unpack_visitor)(struct unpacking *unpacking, struct archive_entry *item,
                               struct error *err);

/* Reads the archive from its start, with the folder as the working one. */
bool unpack_each(struct unpacking *unpacking, unpack_visitor visit, struct error *err);
/* Writes an item that stays inside the folder and within an entry's limits. */
bool unpack_item(struct unpacking *unpacking, struct archive_entry *item, struct error *err);
char *unpack_with_slashes(const char *path);

/* Prints each entry that it refuses: its path and then the cause, each with its terminator. */
bool unpack_download(struct unpacking *unpacking, struct error *err);
