/* Which of an entry's C files are programs, and which other files each is built with. */
#pragma once

#include "common/entry/languages/language.h"

enum c_extent {
    C_WITH_HELPERS,  /* every file that is no other program's */
    C_WITH_INCLUDED, /* the files whose headers it includes */
    C_WITH_FOLDER,   /* all in and below its folder, even those with a main of their own */
    C_EXTENT_COUNT,
};

bool c_is_source(const char *path);
bool c_find_programs(const struct submission *submission, struct candidates *found,
                     struct error *err);
/* By their whole paths, with `program` first. */
struct string_list c_program_sources(const struct submission *submission, const char *program,
                                     enum c_extent extent);
/* Whether any of these calls the client library. */
bool c_uses_library(const struct string_list *sources);
