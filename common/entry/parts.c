#include "common/entry/parts.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/archives.h"
#include "common/entry/contents.h"
#include "common/entry/entry_limits.h"

#include <stdlib.h>

enum {
    MOST_INNER_ARCHIVES = 100,
};

/* Returns the copy's path: the file itself, or the private folder that holds the folder. */
static char *freeze(struct host *host, const char *root, const char *name,
                    char hash[static DIGEST_TEXT_SIZE], struct error *err)
{
    AUTO_FREE char *home = workspace_new_folder(&host->workspace, "entry", err);
    if (!home)
        return NULL;
    /* The copy keeps its name: a folder may be a package, which its code imports. */
    AUTO_FREE char *plain = contents_plain_name(name);
    AUTO_FREE char *copy = path_join(home, plain);
    if (!contents_freeze(root, copy, hash, err))
        return NULL;
    return alloc_text(path_is_folder(root) ? home : copy);
}

struct unpacking {
    struct contents_size *used; /* by the whole entry */
    char hash[DIGEST_TEXT_SIZE];
    char *copy;
};

static enum archive_outcome unpack_and_freeze(struct host *host, const char *archive,
                                              struct unpacking *unpacking, struct error *err)
{
    AUTO_FREE char *unpacked = workspace_new_folder(&host->workspace, "unpacked", err);
    if (!unpacked)
        return ARCHIVE_REFUSED;
    enum archive_outcome outcome = archive_unpack(host, archive, unpacked, err);
    /* What a refused archive wrote counts too, or many such could keep the disk busy for hours. */
    struct error excess;
    if (!contents_measure(unpacked, unpacking->used, &excess) && outcome == ARCHIVE_UNPACKED) {
        *err = excess;
        outcome = ARCHIVE_REFUSED;
    }
    if (outcome == ARCHIVE_UNPACKED) {
        AUTO_FREE char *stem = entry_stem(archive);
        unpacking->copy =
            freeze(host, unpacked, stem[0] == '.' ? "entry" : stem, unpacking->hash, err);
        outcome = unpacking->copy ? outcome : ARCHIVE_REFUSED;
    }
    path_remove_tree(unpacked);
    return outcome;
}

/* Interpreters and compilers cannot be given every name that a folder may hold. */
static bool has_only_plain_names(const char *root, const struct string_list *files)
{
    bool is_plain = true;
    for (size_t i = 0; is_plain && i < files->count; i++) {
        AUTO_FREE char *path = contents_path(root, files->items[i]);
        AUTO_FREE char *plain = contents_plain_name(path);
        is_plain = strcmp(path, plain) == 0;
    }
    return is_plain;
}

/* Hashes the entry, and returns the path from which it will run. */
static char *take_in(struct host *host, bool wants_copy, struct entry *entry,
                     struct contents_size *used, struct error *err)
{
    struct unpacking unpacking = {.used = used};
    if (archive_is_likely(entry->source) &&
        unpack_and_freeze(host, entry->source, &unpacking, err) != ARCHIVE_IS_NONE) {
        text_copy(entry->hash, sizeof entry->hash, unpacking.hash);
        return unpacking.copy;
    }

    AUTO(string_list) files = {0};
    AUTO_FREE char *name = path_last_part(entry->source);
    if (!contents_measure(entry->source, used, err) || !contents_list(entry->source, &files, err))
        return NULL;
    if (wants_copy || !has_only_plain_names(entry->source, &files))
        return freeze(host, entry->source, name, entry->hash, err);
    return contents_hash(entry->source, entry->hash, err) ? alloc_text(entry->source) : NULL;
}

/* Takes over the path. */
static struct part *add_part(struct parts *parts, const struct submission *submission, char *path)
{
    struct part *part = alloc_zeroed(1, sizeof *part);
    parts->items = alloc_resize(parts->items, parts->count + 1, sizeof(struct part *));
    parts->items[parts->count++] = part;
    part->path = path;
    part->submission = *submission;
    part->submission.path = path;
    part->submission.files = &part->files;
    part->submission.is_frozen = true;
    return part;
}

static bool add_archive(struct parts *parts, const struct part *holder, const char *file,
                        struct contents_size *used, struct error *err)
{
    if (parts->count > MOST_INNER_ARCHIVES)
        return error_set(err, ERROR_INPUT, "the entry holds over %d archives", MOST_INNER_ARCHIVES);
    if (!contents_size_check(used, err))
        return false;
    AUTO_FREE char *archive = contents_path(holder->path, file);
    struct unpacking unpacking = {.used = used};
    enum archive_outcome outcome =
        unpack_and_freeze(holder->submission.host, archive, &unpacking, err);
    if (outcome != ARCHIVE_UNPACKED)
        return outcome == ARCHIVE_IS_NONE;
    struct part *part = add_part(parts, &holder->submission, unpacking.copy);
    part->archive = part_name_of(holder, file);
    part->submission.is_archive = true;
    return contents_list(part->path, &part->files, err);
}

static void add_archives_in(struct parts *parts, const struct part *holder,
                            struct contents_size *used)
{
    for (size_t i = 0; i < holder->files.count; i++) {
        const char *file = holder->files.items[i];
        AUTO_FREE char *path = contents_path(holder->path, file);
        struct error err;
        if (*file && !contents_is_installed(file) && archive_is_likely(path) &&
            !add_archive(parts, holder, file, used, &err)) {
            AUTO_FREE char *name = part_name_of(holder, file);
            parts->trouble = err;
            error_prefix(&parts->trouble, "%s, in %s", strchr(name, '/') + 1,
                         holder->submission.shown);
        }
    }
}

bool parts_take_in(struct parts *parts, const struct submission *submission, bool wants_copy,
                   struct entry *entry, struct error *err)
{
    struct contents_size used = {0};
    char *path = take_in(submission->host, wants_copy, entry, &used, err);
    if (!path)
        return false;
    struct part *own = add_part(parts, submission, path);
    own->submission.is_frozen = strcmp(path, entry->source) != 0;
    own->submission.is_archive = path_is_folder(path) && !path_is_folder(entry->source);
    if (!contents_list(path, &own->files, err))
        return false;
    for (size_t i = 0; i < parts->count; i++)
        add_archives_in(parts, parts->items[i], &used);
    return true;
}

char *part_name_of(const struct part *part, const char *file)
{
    /* The files of a frozen folder begin with the name that its copy keeps. */
    if (part->archive)
        return path_join(part->archive, strchr(file, '/') + 1);
    if (*file && part->submission.is_frozen)
        return alloc_text(file);
    AUTO_FREE char *own_name = path_last_part(part->path);
    return contents_path(own_name, file);
}

void parts_free(struct parts *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        free(parts->items[i]->path);
        free(parts->items[i]->archive);
        string_list_free(&parts->items[i]->files);
        free(parts->items[i]);
    }
    free(parts->items);
}
