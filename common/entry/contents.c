#include "common/entry/contents.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/entry_limits.h"

#include <fcntl.h>
#include <ftw.h>
#include <iconv.h>
#include <regex.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENTRY_MAX_BYTES ((size_t)ENTRY_MAX_MB << 20)

enum {
    UTF8_MAX_BYTES = 4,
};

struct listing {
    const char *root;
    struct string_list *files;
    struct contents_size *size;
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

bool contents_is_installed(const char *file)
{
    return strstr(file, "site-packages/") || strstr(file, "node_modules/");
}

/* Code page 437 is what a zip's names are in unless it says otherwise, and has every byte. */
static char *from_code_page(const char *name)
{
    size_t unread = strlen(name);
    size_t room = unread * UTF8_MAX_BYTES;
    char *decoded = alloc_zeroed(room + 1, 1);
    char *from = (char *)name; /* iconv only reads it */
    char *to = decoded;
    iconv_t converter = iconv_open("UTF-8", "CP437");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    return decoded;
}

char *contents_plain_name(const char *name)
{
    struct buffer plain = {0};
    AUTO(string_list) steps = string_list_split(name, '/');
    for (size_t i = 0; i < steps.count; i++) {
        const char *step = steps.items[i];
        AUTO_FREE char *text =
            text_is_utf8(step, strlen(step)) ? alloc_text(step) : from_code_page(step);
        buffer_append_text(&plain, i > 0 ? "/" : "");
        text_append_printable(&plain, text, strlen(text), TEXT_ONE_LINE);
    }
    return buffer_take(&plain);
}

bool contents_size_check(const struct contents_size *size, struct error *err)
{
    if (size->items > ENTRY_MAX_FILES)
        return error_set(err, ERROR_INPUT, "it has over %d files; name the bot's own folder",
                         ENTRY_MAX_FILES);
    return size->bytes <= ENTRY_MAX_BYTES ||
           error_set(err, ERROR_INPUT, "it is over the limit of %d MB for an entry", ENTRY_MAX_MB);
}

static bool is_virtual_environment(const char *folder)
{
    AUTO_FREE char *mark = path_join(folder, "pyvenv.cfg");
    return path_exists(mark);
}

static bool is_link_to_own_file(const char *path, const char *root, struct stat *status)
{
    AUTO_FREE char *target = realpath(path, NULL);
    bool is_own = target && path_is_within(target, root) && stat(target, status) == 0;
    return is_own && S_ISREG(status->st_mode);
}

static bool list_item(struct listing *listing, const char *relative, unsigned depth,
                      struct error *err);

static bool list_folder(struct listing *listing, const char *path, const char *relative,
                        unsigned depth, struct error *err)
{
    AUTO(string_list) names = {0};
    bool listed = folder_list(path, &names, err);
    for (size_t i = 0; listed && i < names.count; i++) {
        AUTO_FREE char *child =
            *relative ? path_join(relative, names.items[i]) : alloc_text(names.items[i]);
        listed = contents_is_litter(names.items[i]) || list_item(listing, child, depth + 1, err);
    }
    return listed;
}

static bool list_item(struct listing *listing, const char *relative, unsigned depth,
                      struct error *err)
{
    listing->size->items++;
    if (depth > ENTRY_MAX_DEPTH)
        return error_set(err, ERROR_INPUT, "it is over %d folders deep; name the bot's own folder",
                         ENTRY_MAX_DEPTH);
    AUTO_FREE char *path = contents_path(listing->root, relative);
    struct stat status;
    bool listed = true;
    if (lstat(path, &status) != 0) {
        listed = error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    } else if (S_ISDIR(status.st_mode)) {
        if (depth == 0 || !is_virtual_environment(path))
            listed = list_folder(listing, path, relative, depth, err);
    } else if (S_ISREG(status.st_mode) || is_link_to_own_file(path, listing->root, &status)) {
        string_list_add(listing->files, relative);
        listing->size->bytes += (size_t)status.st_size;
    }
    return listed && contents_size_check(listing->size, err);
}

bool contents_list(const char *root, struct string_list *files, struct error *err)
{
    struct listing listing = {.root = root, .files = files, .size = &(struct contents_size){0}};
    return list_item(&listing, "", 0, err);
}

bool contents_measure(const char *root, struct contents_size *size, struct error *err)
{
    AUTO(string_list) files = {0};
    return list_item(&(struct listing){root, &files, size}, "", 0, err);
}

static bool read_file(const char *root, const char *file, struct buffer *bytes, struct error *err)
{
    AUTO_FREE char *path = contents_path(root, file);
    bytes->length = 0;
    return file_read(path, ENTRY_MAX_BYTES, bytes, err);
}

/* The mode follows from the content, because archives lose it and the hash does not cover it. */
static bool write_frozen(const char *destination, const char *file, struct buffer *bytes,
                         struct error *err)
{
    AUTO_FREE char *plain = contents_plain_name(file);
    AUTO_FREE char *path = contents_path(destination, plain);
    AUTO_FREE char *parent = path_parent(path);
    bool written = folder_make(parent, err) && file_write(path, bytes->bytes, bytes->length, err);
    if (written)
        chmod(path, contents_is_program(buffer_text(bytes)) ? 0555 : 0444);
    return written;
}

/* In one pass, so that the hash is of the very bytes that are copied. `destination` may be NULL. */
static bool hash_and_copy(const char *root, const char *destination,
                          char hash[static DIGEST_TEXT_SIZE], struct error *err)
{
    struct digest digest;
    digest_begin(&digest);
    AUTO(string_list) files = {0};
    AUTO(buffer) bytes = {0};
    bool done = contents_list(root, &files, err);
    for (size_t i = 0; done && i < files.count; i++) {
        done = read_file(root, files.items[i], &bytes, err) &&
               (!destination || write_frozen(destination, files.items[i], &bytes, err));
        char size[24];
        snprintf(size, sizeof size, "%zu", bytes.length);
        digest_add_text(&digest, files.items[i]);
        digest_add_text(&digest, size);
        digest_add_bytes(&digest, bytes.bytes, bytes.length);
    }
    digest_end(&digest, hash);
    return done;
}

bool contents_hash(const char *root, char hash[static DIGEST_TEXT_SIZE], struct error *err)
{
    return hash_and_copy(root, NULL, hash, err);
}

static int seal_folder(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)place;
    if (type == FTW_DP)
        chmod(path, 0555);
    return 0;
}

bool contents_freeze(const char *root, const char *destination, char hash[static DIGEST_TEXT_SIZE],
                     struct error *err)
{
    bool copied = hash_and_copy(root, destination, hash, err);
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

bool contents_match(const char *path, const char *pattern)
{
    struct error ignored;
    regex_t compiled;
    AUTO_FREE char *text = file_read_text(path, CONTENTS_SOURCE_MAX_BYTES, &ignored);
    bool matches = false;
    if (text && regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0) {
        matches = regexec(&compiled, text, 0, NULL, 0) == 0;
        regfree(&compiled);
    }
    return matches;
}
