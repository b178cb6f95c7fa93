#include "common/host/intake/contents.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/host/intake/entry_limits.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENTRY_MAX_BYTES ((size_t)ENTRY_MAX_MB << 20)

struct listing {
    const char *root;
    struct string_list *files;
    size_t items;
    size_t bytes;
};

char *contents_path(const char *root, const char *file)
{
    return *file ? path_join(root, file) : alloc_text(root);
}

bool contents_is_litter(const char *name)
{
    static const char *const names[] = {"__MACOSX", "__pycache__", "Thumbs.db"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return name[0] == '.';
}

static bool is_virtual_environment(const char *folder)
{
    char *mark = path_join(folder, "pyvenv.cfg");
    bool found = path_exists(mark);
    free(mark);
    return found;
}

static bool is_link_to_own_file(const char *path, const char *root, struct stat *status)
{
    char *target = realpath(path, NULL);
    bool is_own = target && path_is_within(target, root) && stat(target, status) == 0;
    free(target);
    return is_own && S_ISREG(status->st_mode);
}

static bool list_item(struct listing *listing, const char *relative, unsigned depth,
                      struct error *err);

static bool list_folder(struct listing *listing, const char *path, const char *relative,
                        unsigned depth, struct error *err)
{
    struct string_list names = {0};
    bool listed = folder_list(path, &names, err);
    for (size_t i = 0; listed && i < names.count; i++) {
        char *child = *relative ? path_join(relative, names.items[i]) : alloc_text(names.items[i]);
        listed = contents_is_litter(names.items[i]) || list_item(listing, child, depth + 1, err);
        free(child);
    }
    string_list_free(&names);
    return listed;
}

static bool list_item(struct listing *listing, const char *relative, unsigned depth,
                      struct error *err)
{
    if (++listing->items > ENTRY_MAX_FILES || depth > ENTRY_MAX_DEPTH)
        return error_set(err, ERROR_INPUT,
                         "it has over %d files, or is over %d folders deep; name the bot's own "
                         "folder",
                         ENTRY_MAX_FILES, ENTRY_MAX_DEPTH);
    char *path = contents_path(listing->root, relative);
    struct stat status;
    bool listed = true;
    if (lstat(path, &status) != 0) {
        listed = error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    } else if (S_ISDIR(status.st_mode)) {
        if (depth == 0 || !is_virtual_environment(path))
            listed = list_folder(listing, path, relative, depth, err);
    } else if (S_ISREG(status.st_mode) || is_link_to_own_file(path, listing->root, &status)) {
        string_list_add(listing->files, relative);
        listing->bytes += (size_t)status.st_size;
    }
    free(path);
    if (listed && listing->bytes > ENTRY_MAX_BYTES)
        return error_set(err, ERROR_INPUT, "it is over the limit of %d MB for an entry",
                         ENTRY_MAX_MB);
    return listed;
}

bool contents_list(const char *root, struct string_list *files, struct error *err)
{
    struct listing listing = {.root = root, .files = files};
    return list_item(&listing, "", 0, err);
}

static bool read_file(const char *root, const char *file, struct buffer *bytes, struct error *err)
{
    char *path = contents_path(root, file);
    bytes->length = 0;
    bool read = file_read(path, ENTRY_MAX_BYTES, bytes, err);
    free(path);
    return read;
}

bool contents_hash(const char *root, const struct string_list *files,
                   char hash[static DIGEST_TEXT_SIZE], struct error *err)
{
    struct digest digest;
    digest_begin(&digest);
    struct buffer bytes = {0};
    bool read = true;
    for (size_t i = 0; read && i < files->count; i++) {
        read = read_file(root, files->items[i], &bytes, err);
        char size[24];
        snprintf(size, sizeof size, "%zu", bytes.length);
        digest_add_text(&digest, files->items[i]);
        digest_add_text(&digest, size);
        digest_add_bytes(&digest, bytes.bytes, bytes.length);
    }
    buffer_free(&bytes);
    digest_end(&digest, hash);
    return read;
}

/* The mode follows from the content, because archives lose it and the hash does not cover it. */
static bool write_frozen(const char *path, struct buffer *bytes, struct error *err)
{
    char *parent = path_parent(path);
    bool written = folder_make(parent, err) && file_write(path, bytes->bytes, bytes->length, err);
    free(parent);
    if (written)
        chmod(path, contents_is_program(buffer_text(bytes)) ? 0555 : 0444);
    else
        err->code = ERROR_SYSTEM;
    return written;
}

static int seal_folder(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)place;
    if (type == FTW_DP)
        chmod(path, 0555);
    return 0;
}

bool contents_freeze(const char *root, const struct string_list *files, const char *destination,
                     struct error *err)
{
    struct buffer bytes = {0};
    bool copied = true;
    for (size_t i = 0; copied && i < files->count; i++) {
        char *copy = contents_path(destination, files->items[i]);
        copied = read_file(root, files->items[i], &bytes, err) && write_frozen(copy, &bytes, err);
        free(copy);
    }
    buffer_free(&bytes);
    nftw(destination, seal_folder, ENTRY_MAX_DEPTH, FTW_DEPTH | FTW_PHYS);
    return copied;
}

void contents_peek(const char *path, char *beginning, size_t size)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, beginning, size - 1);
    beginning[length > 0 ? length : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

bool contents_is_program(const char *beginning)
{
    return text_starts_with(beginning, "\177ELF") || text_starts_with(beginning, "#!");
}
