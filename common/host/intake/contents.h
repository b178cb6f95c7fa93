/* The files of an entry: listed, hashed, and frozen into a copy. */
#pragma once

#include "common/base/digest.h"
#include "common/base/error.h"
#include "common/base/string_list.h"

/*
 * Its ordinary files, relative to `root` and sorted; one empty name if `root` is itself a file.
 * Left out are litter (.git, __MACOSX, __pycache__ and the like) and links that lead outside it.
 */
bool contents_list(const char *root, struct string_list *files, struct error *err);
bool contents_is_litter(const char *name);
/* The path of one of those. The caller frees it. */
char *contents_path(const char *root, const char *file);

/* Of the files' names and bytes alone, so the same for a folder and for an archive of it. */
bool contents_hash(const char *root, const struct string_list *files,
                   char hash[static DIGEST_TEXT_SIZE], struct error *err);
/* Copies them to `destination`, which does not exist yet, and makes the copy read-only. */
bool contents_freeze(const char *root, const struct string_list *files, const char *destination,
                     struct error *err);

/* Up to `size` - 1 bytes from a file's beginning, terminated; empty if it cannot be read. */
void contents_peek(const char *path, char *beginning, size_t size);
/* Whether the kernel could run it: a binary, or a script with a #! line. */
bool contents_is_program(const char *beginning);
