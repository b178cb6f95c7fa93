#include "common/entry/unpack.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/entry_limits.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LEFT_OUT_FACTOR = 16, /* what is left out must still be read, so it has wider limits */
};

/* How deep a relative path ends up, starting from `depth`. Below 0 if it ever leaves the top. */
static int depth_after(const char *path, int depth)
{
    if (path[0] == '/')
        return -1;
    AUTO(string_list) parts = string_list_split(path, '/');
    for (size_t i = 0; i < parts.count && depth >= 0; i++) {
        if (strcmp(parts.items[i], "..") == 0)
            depth--;
        else if (*parts.items[i] && strcmp(parts.items[i], ".") != 0)
            depth++;
    }
    return depth;
}

/* Some Windows tools write backslashes. */
char *unpack_with_slashes(const char *path)
{
    char *copy = alloc_text(path);
    for (char *mark = copy; (mark = strchr(mark, '\\'));)
        *mark = '/';
    return copy;
}

static bool check_place(struct archive_entry *item, const char *path, struct error *err)
{
    const char *hard = archive_entry_hardlink(item);
    int depth = depth_after(path, 0);
    if (depth < 0)
        return error_set(err, ERROR_INPUT, "its file %.200s would land outside its folder", path);
    if (hard && depth_after(hard, 0) < 0)
        return error_set(err, ERROR_INPUT, "its link %.200s leads outside its folder, to %.200s",
                         path, hard);
    if (depth > ENTRY_MAX_DEPTH)
        return error_set(err, ERROR_INPUT, "it is over the limit of %d folders deep",
                         ENTRY_MAX_DEPTH);
    return true;
}

/* As in a folder, a link that leads out of the entry is left out: a virtual environment has some.
 */
static bool is_wanted(struct archive_entry *item)
{
    unsigned type = archive_entry_filetype(item);
    const char *target = archive_entry_symlink(item);
    if (type == AE_IFLNK)
        return target && depth_after(target, depth_after(archive_entry_pathname(item), 0) - 1) >= 0;
    return type == AE_IFREG || type == AE_IFDIR || archive_entry_hardlink(item);
}

/* The bulk of what a folder's copy leaves out too: litter, and an environment's libraries. */
static bool is_left_out(const char *path)
{
    bool found = fnmatch("*/lib/python*/site-packages/*", path, 0) == 0 ||
                 fnmatch("*/Lib/site-packages/*", path, 0) == 0;
    AUTO(string_list) parts = string_list_split(path, '/');
    for (size_t i = 0; i < parts.count && !found; i++) {
        const char *part = parts.items[i];
        found = contents_is_litter(part) && strcmp(part, ".") != 0 && strcmp(part, "..") != 0;
    }
    return found;
}

static bool leave_out(struct unpacking *unpacking, struct archive_entry *item, struct error *err)
{
    int64_t room = ((int64_t)ENTRY_MAX_MB << 20) * LEFT_OUT_FACTOR - unpacking->used.left_out_bytes;
    if (archive_entry_size(item) > room ||
        ++unpacking->used.left_out_files > ENTRY_MAX_FILES * LEFT_OUT_FACTOR)
        return error_set(err, ERROR_INPUT,
                         "its hidden files and virtual environments are too large; make the "
                         "archive again without them");
    unpacking->used.left_out_bytes += archive_entry_size(item);
    return true;
}

static bool check_size(int64_t bytes, struct error *err)
{
    return bytes <= (int64_t)ENTRY_MAX_MB << 20 ||
           error_set(err, ERROR_INPUT, "it unpacks to over the limit of %d MB", ENTRY_MAX_MB);
}

static bool refuse_unreadable(struct archive *reader, struct error *err)
{
    const char *cause = archive_error_string(reader);
    if (cause && strstr(cause, "deflation-64"))
        return error_set(err, ERROR_INPUT,
                         "it is compressed with Deflate64, which Windows chooses for large files; "
                         "unpack it with `unzip` or `7z x`, and give the folder");
    return error_set(err, ERROR_INPUT, "it cannot be unpacked (%s); make the archive again",
                     cause ? cause : "it is damaged");
}

static bool refuse_unwritable(struct archive *writer, struct error *err)
{
    int number = archive_errno(writer);
    bool is_ours = number == ENOSPC || number == EDQUOT || number == EIO || number == EFBIG;
    const char *cause = archive_error_string(writer);
    return error_set(err, is_ours ? ERROR_SYSTEM : ERROR_INPUT, "it cannot be unpacked: %s",
                     cause ? cause : strerror(number));
}

/* Counted as it comes, because a header can lie. */
static bool copy_data(struct unpacking *unpacking, struct error *err)
{
    static char block[64 * 1024];
    for (;;) {
        la_ssize_t count = archive_read_data(unpacking->reader, block, sizeof block);
        if (count <= 0)
            return count == 0 || refuse_unreadable(unpacking->reader, err);
        unpacking->used.bytes += count;
        if (!check_size(unpacking->used.bytes, err))
            return false;
        if (archive_write_data(unpacking->writer, block, (size_t)count) < ARCHIVE_WARN)
            return refuse_unwritable(unpacking->writer, err);
    }
}

bool unpack_item(struct unpacking *unpacking, struct archive_entry *item, struct error *err)
{
    /* A name in some other encoding can belong to no module. */
    if (!archive_entry_pathname(item))
        return leave_out(unpacking, item, err);
    char *path = unpack_with_slashes(archive_entry_pathname(item));
    bool fits = check_place(item, path, err);
    if (text_ends_with(path, "/"))
        archive_entry_set_filetype(item, AE_IFDIR);
    archive_entry_copy_pathname(item, path);
    free(path);

    if (!fits || is_left_out(archive_entry_pathname(item)))
        return fits && leave_out(unpacking, item, err);
    if (++unpacking->used.files > ENTRY_MAX_FILES)
        return error_set(err, ERROR_INPUT, "it has over the limit of %d files", ENTRY_MAX_FILES);
    if (!check_size(archive_entry_size(item), err))
        return false;
    if (!is_wanted(item))
        return true;
    if (unpacking->only_counts) {
        unpacking->used.bytes += archive_entry_size(item);
        return check_size(unpacking->used.bytes, err);
    }
    archive_entry_set_perm(item, 0700);
    if (archive_write_header(unpacking->writer, item) < ARCHIVE_WARN)
        return refuse_unwritable(unpacking->writer, err);
    return archive_entry_filetype(item) == AE_IFDIR || copy_data(unpacking, err);
}

static bool visit_items(struct unpacking *unpacking, unpack_visitor visit, struct error *err)
{
    struct archive *reader = unpacking->reader;
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_format_zip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_raw(reader);
    archive_write_disk_set_options(unpacking->writer, ARCHIVE_EXTRACT_SECURE_SYMLINKS |
                                                          ARCHIVE_EXTRACT_SECURE_NODOTDOT |
                                                          ARCHIVE_EXTRACT_SECURE_NOABSOLUTEPATHS);
    if (archive_read_open_filename(reader, unpacking->path, BUFSIZ) != ARCHIVE_OK)
        return refuse_unreadable(reader, err);
    if (chdir(unpacking->folder) != 0)
        return error_from_errno(err, ERROR_SYSTEM, "cannot enter %s", unpacking->folder);
    for (;;) {
        struct archive_entry *item;
        int status = archive_read_next_header(reader, &item);
        if (status == ARCHIVE_EOF)
            return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return refuse_unreadable(reader, err);
        unpacking->is_unknown_format = archive_format(reader) == ARCHIVE_FORMAT_RAW;
        if (unpacking->is_unknown_format)
            return error_set(err, ERROR_INPUT,
                             "it is not a zip or a tar; make the archive again, as one of those");
        if (!visit(unpacking, item, err))
            return false;
    }
}

bool unpack_each(struct unpacking *unpacking, unpack_visitor visit, struct error *err)
{
    unpacking->reader = archive_read_new();
    unpacking->writer = archive_write_disk_new();
    bool done = visit_items(unpacking, visit, err);
    archive_write_free(unpacking->writer);
    archive_read_free(unpacking->reader);
    return done;
}
