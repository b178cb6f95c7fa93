/* Entries, and files in entries, that are archives. */
#pragma once

#include "common/sandbox/host.h"

enum archive_outcome {
    ARCHIVE_UNPACKED,
    ARCHIVE_IS_NONE, /* it only begins like one, as a gzipped table does */
    ARCHIVE_REFUSED,
};

/* The length of the ending (".zip", ".tar.gz", ...) that archives are usually given, or 0. */
size_t archive_ending_length(const char *path);
/* Whether a file is named as an archive, or begins like one and is no document or library. */
bool archive_is_likely(const char *path);
/* Confined, into an empty folder. What escapes it, or is too large, is refused with ERROR_INPUT. */
enum archive_outcome archive_unpack(const struct host *host, const char *path, const char *folder,
                                    struct error *err);
/*
 * The same for an archive of many entries, with progress. An entry that is refused stops no other:
 * its path and then the cause are added to `refusals`.
 */
bool archive_unpack_download(const char *path, const char *folder, struct string_list *refusals,
                             struct error *err);
