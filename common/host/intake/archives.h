/* Entries that come as archives. */
#pragma once

#include "common/base/error.h"

/* The length of the ending (".zip", ".tar.gz", ...) that makes `path` an archive, or 0. */
size_t archive_ending_length(const char *path);
/* Into an empty folder. What escapes it, or is too large, is refused with ERROR_INPUT. */
bool archive_unpack(const char *path, const char *folder, struct error *err);
