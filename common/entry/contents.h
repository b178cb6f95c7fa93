/* The files of an entry: listed, hashed, and frozen into a copy. */
#pragma once

#include "common/base/digest.h"
#include "common/base/error.h"
#include "common/base/string_list.h"

enum {
    CONTENTS_SOURCE_MAX_BYTES = 16 << 20, /* a larger file is a table, and is not searched */
};

/*
 * Its ordinary files, relative to `root` and sorted; one empty name if `root` is itself a file.
 * Left out are litter (.git, __MACOSX, __pycache__ and the like) and links that lead outside it.
 */
bool contents_list(const char *root, struct string_list *files, struct error *err);
bool contents_is_litter(const char *name);
/* The path of one of those. The caller frees it. */
char *contents_path(const char *root, const char *file);

/* Whether that file lies among libraries that a package manager installed, and so is no bot. */
bool contents_is_installed(const char *file);
/* A name or a path as UTF-8 with no control character. The caller frees it. */
char *contents_plain_name(const char *name);

struct contents_size {
    size_t items;
    size_t bytes;
};

/* Adds to `size`, and fails as soon as that passes an entry's limits. */
bool contents_measure(const char *root, struct contents_size *size, struct error *err);
bool contents_size_check(const struct contents_size *size, struct error *err);

/* Of the files' names and bytes alone, so the same for a folder and for an archive of it. */
bool contents_hash(const char *root, char hash[static DIGEST_TEXT_SIZE], struct error *err);
/* Also copies them, read-only and under plain names, to `destination`, which does not exist yet. */
bool contents_freeze(const char *root, const char *destination, char hash[static DIGEST_TEXT_SIZE],
                     struct error *err);

/* Up to `size` - 1 bytes from a file's beginning, terminated; empty if it cannot be read. */
void contents_peek(const char *path, char *beginning, size_t size);
/* Whether the kernel could run it: a binary, or a script with a #! line. */
bool contents_is_program(const char *beginning);
/* Whether a source file's text matches an extended regular expression, line by line. */
bool contents_match(const char *path, const char *pattern);
