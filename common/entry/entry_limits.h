/* How large an entry may be, and an archive of entries. */
#pragma once

enum {
    ENTRY_MAX_MB = 256,
    ENTRY_MAX_FILES = 20000,
    ENTRY_MAX_DEPTH = 40,
    DOWNLOAD_MAX_GB = 8,
    DOWNLOAD_MAX_FILES = 500000,
};
