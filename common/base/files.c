#include "common/base/files.h"

#include "common/base/encoding.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 8,
    READ_CHUNK_BYTES = 16 * 1024,
    SECRET_FILE_MAX_BYTES = 1 << 20,
};

bool file_read_all(int descriptor, size_t max_bytes, struct buffer *out)
{
    for (size_t total = 0; total <= max_bytes;) {
        ssize_t count = read(descriptor, buffer_reserve(out, READ_CHUNK_BYTES), READ_CHUNK_BYTES);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return count == 0;
        out->length += (size_t)count;
        total += (size_t)count;
    }
    errno = EFBIG;
    return false;
}

bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *err)
{
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    bool whole = file_read_all(descriptor, max_bytes, out);
    bool in_megabytes = max_bytes >> 20 > 0;
    if (!whole && errno == EFBIG)
        error_set(err, ERROR_INPUT, "%s is over the limit of %zu %s for such a file", path,
                  in_megabytes ? max_bytes >> 20 : max_bytes, in_megabytes ? "MB" : "bytes");
    else if (!whole)
        error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    close(descriptor);
    return whole;
}

char *file_read_text(const char *path, size_t max_bytes, struct error *err)
{
    AUTO(buffer) bytes = {0};
    char *text = NULL;
    if (file_read(path, max_bytes, &bytes, err)) {
        text = encoding_decode(bytes.bytes, bytes.length, err);
        if (!text)
            error_prefix(err, "%s", path);
    }
    return text;
}

char *file_read_secret(const char *path, struct error *err)
{
    AUTO_FREE char *text = file_read_text(path, SECRET_FILE_MAX_BYTES, err);
    if (!text)
        return NULL;
    const char *start = text + strspn(text, " \t\n");
    size_t length = strcspn(start, "\n");
    while (length > 0 && strchr(" \t", start[length - 1]))
        length--;
    char *secret = length > 0 ? alloc_text_part(start, length) : NULL;
    if (!secret)
        error_set(err, ERROR_INPUT, "%s is empty; write a secret on its first line", path);
    return secret;
}

bool file_write_all(int descriptor, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

bool file_write(const char *path, const char *bytes, size_t length, struct error *err)
{
    unlink(path);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written = descriptor >= 0 && file_write_all(descriptor, bytes, length);
    if (descriptor >= 0 && close(descriptor) != 0)
        written = false;
    return written || error_from_errno(err, ERROR_SYSTEM, "cannot write %s", path);
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same_file(const char *one, const char *other)
{
    struct stat a;
    struct stat b;
    if (stat(one, &a) == 0 && stat(other, &b) == 0)
        return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    AUTO_FREE char *resolved = path_resolve(one);
    AUTO_FREE char *other_resolved = path_resolve(other);
    return resolved && other_resolved && strcmp(resolved, other_resolved) == 0;
}

bool file_is_empty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

char *path_join(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    bool has_slash = length > 0 && folder[length - 1] == '/';
    return alloc_printf("%s%s%s", folder, has_slash ? "" : "/", name);
}

static char *apply_to_copy(char *(*part_of)(char *), const char *path)
{
    AUTO_FREE char *copy = alloc_text(path);
    return alloc_text(part_of(copy));
}

char *path_parent(const char *path)
{
    return apply_to_copy(dirname, path);
}

char *path_last_part(const char *path)
{
    return apply_to_copy(basename, path);
}

char *path_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *name = path_last_part(path);
    AUTO_FREE char *folder = realpath(parent, NULL);
    return folder ? path_join(folder, name) : NULL;
}

static char *destination_within(const char *path, unsigned links_left)
{
    char *destination = realpath(path, NULL);
    if (destination)
        return destination;
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *name = path_last_part(path);
    AUTO_FREE char *folder =
        strcmp(parent, path) == 0 ? alloc_text(parent) : destination_within(parent, links_left);
    char target[PATH_MAX] = "";
    if (links_left > 0 && readlink(path, target, sizeof target - 1) > 0) {
        AUTO_FREE char *next = target[0] == '/' ? alloc_text(target) : path_join(folder, target);
        return destination_within(next, links_left - 1);
    }
    if (strcmp(name, "..") == 0)
        return path_parent(folder);
    return strcmp(name, ".") == 0 ? alloc_text(folder) : path_join(folder, name);
}

char *path_destination(const char *path)
{
    return destination_within(path, MOST_LINKS);
}

bool folder_make(const char *path, struct error *err)
{
    if (path_is_folder(path))
        return true;
    AUTO_FREE char *parent = path_parent(path);
    if (strcmp(parent, path) != 0 && !folder_make(parent, err))
        return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)))
        return true;
    return error_from_errno(err, ERROR_INPUT, "cannot make the folder %s", path);
}

static void list_open_folder(DIR *folder, struct string_list *names)
{
    for (const struct dirent *item; (item = readdir(folder));) {
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0)
            string_list_add(names, item->d_name);
    }
}

bool folder_list(const char *path, struct string_list *names, struct error *err)
{
    DIR *folder = opendir(path);
    if (!folder)
        return error_from_errno(err, ERROR_INPUT, "cannot read the folder %s", path);
    list_open_folder(folder, names);
    closedir(folder);
    string_list_sort(names);
    return true;
}

/* Removes a file, a link or an empty folder. True if it is a folder that must be emptied first. */
static bool remove_unless_full(int parent, const char *name)
{
    if (unlinkat(parent, name, AT_REMOVEDIR) == 0)
        return false;
    bool is_full = errno == ENOTEMPTY || errno == EEXIST;
    if (is_full)
        (void)!fchmodat(parent, name, 0700, 0);
    else
        unlinkat(parent, name, 0);
    return is_full;
}

static DIR *open_folder_at(int parent, const char *name)
{
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

/* Removes a folder of `top`. The full folders in it move up to `top`, and are added to `queue`. */
static void dissolve(int top, const char *name, struct string_list *queue)
{
    DIR *folder = open_folder_at(top, name);
    if (!folder)
        return;
    AUTO(string_list) names = {0};
    list_open_folder(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (!remove_unless_full(dirfd(folder), names.items[i]))
            continue;
        char lifted[32];
        snprintf(lifted, sizeof lifted, "%08x%08x", randombytes_random(), randombytes_random());
        if (renameat(dirfd(folder), names.items[i], top, lifted) == 0)
            string_list_add(queue, lifted);
    }
    closedir(folder);
    unlinkat(top, name, AT_REMOVEDIR);
}

/* Without descending: a bot can nest folders deeper than our paths, descriptors or stack reach. */
void path_remove_tree(const char *path)
{
    DIR *top = remove_unless_full(AT_FDCWD, path) ? open_folder_at(AT_FDCWD, path) : NULL;
    if (!top)
        return;
    AUTO(string_list) queue = {0};
    list_open_folder(top, &queue);
    for (size_t i = 0; i < queue.count; i++) {
        if (remove_unless_full(dirfd(top), queue.items[i]))
            dissolve(dirfd(top), queue.items[i], &queue);
    }
    closedir(top);
    rmdir(path);
}
