/* An entry's own files, and those of each archive in it, ready to be searched and run. */
#pragma once

#include "common/entry/languages/language.h"

struct part {
    struct submission submission; /* its path and its files are this part's */
    char *path;
    struct string_list files;
    char *archive; /* its path from the entry, as "old/final.zip"; NULL for the entry's own files */
};

struct parts {
    struct part **items;
    size_t count;
    /* The last archive that could not be unpacked, and that may hold the bot. Else ERROR_NONE. */
    struct error trouble;
};

/*
 * Hashes `entry->source`, and adds it as the first part and then the archives in it. It is a frozen
 * copy if one is wanted, or if it could not run where it is. Free the parts either way.
 */
bool parts_take_in(struct parts *parts, const struct submission *submission, bool wants_copy,
                   struct entry *entry, struct error *err);
/* A file of the part as a person would name it: from the entry's own name on, through archives. */
char *part_name_of(const struct part *part, const char *file);
void parts_free(struct parts *parts);
