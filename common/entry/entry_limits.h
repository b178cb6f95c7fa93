/* How large an entry may be. */
#pragma once

enum {
    ENTRY_MAX_MB = 256,
    ENTRY_MAX_FILES = 20000,
    ENTRY_MAX_DEPTH = 40,
};
