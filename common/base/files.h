/* Whole files, folders and paths. All of it blocks. Returned strings are the caller's to free. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/string_list.h"

/* Appends the file to `out`. The path "-" is standard input. */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *err);
/* The same for a file that a person saved: see encoding_decode. NULL on failure. */
char *file_read_text(const char *path, size_t max_bytes, struct error *err);
/* The first line with anything on it, trimmed: a seed or a password. NULL on failure. */
char *file_read_secret(const char *path, struct error *err);
/* Appends what a descriptor gives until its end. False with errno set: EFBIG past the limit. */
bool file_read_all(int descriptor, size_t max_bytes, struct buffer *out);
bool file_write_all(int descriptor, const char *bytes, size_t length);
/* For a working file of our own. What a user names is written through output.h. */
bool file_write(const char *path, const char *bytes, size_t length, struct error *err);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
/* Also for a file that does not exist yet. */
bool path_is_same_file(const char *one, const char *other);
/* Whether it is an ordinary file of no bytes. */
bool file_is_empty(const char *path);
/* Whether `path` is `folder` or lies below it. Both are absolute and canonical. */
bool path_is_within(const char *path, const char *folder);
char *path_join(const char *folder, const char *name);
char *path_parent(const char *path);
char *path_last_part(const char *path);
/* Canonical, also for a file that does not exist yet. NULL if its folder does not. */
char *path_resolve(const char *path);
/* Canonical: where a file of that name would be made, past missing folders and links to nothing. */
char *path_destination(const char *path);

/* With its parents. */
bool folder_make(const char *path, struct error *err);
/* The names in it, sorted, without "." and "..". */
bool folder_list(const char *path, struct string_list *names, struct error *err);
/* Removes a file or a whole tree, read-only parts too. Follows no link. */
void path_remove_tree(const char *path);
