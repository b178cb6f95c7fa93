#include "referee/course/download.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/entry/archives.h"
#include "common/entry/contents.h"
#include "common/entry/entry.h"
#include "referee/course/download_contest.h"
#include "referee/course/download_layout.h"

#include <stdlib.h>
#include <sys/stat.h>

struct download {
    char *path; /* canonical */
    bool is_archive;
    const struct string_list *own_files;
    struct string_list refusals; /* as archive_unpack_download gives them */
    struct download_item *items;
    size_t count;
    struct uploads *uploads;
};

struct layout {
    void (*parse_name)(struct download_item *item);
    void (*settle_files)(struct download_item *items, size_t count);
    void (*find_groups)(struct upload **uploads, size_t count); /* may be NULL */
};

static const struct layout layouts[] = {
    {moodle_parse_name, moodle_settle_files, moodle_find_groups},
    {canvas_parse_name, canvas_settle_files, NULL},
};

static void forget_owner(struct download_item *item)
{
    free(item->owner);
    free(item->id);
    free(item->original);
    *item =
        (struct download_item){.path = item->path, .name = item->name, .problem = item->problem};
}

static void free_items(struct download *download)
{
    for (size_t i = 0; i < download->count; i++) {
        forget_owner(&download->items[i]);
        free(download->items[i].path);
        free(download->items[i].name);
    }
    free(download->items);
    download->items = NULL;
    download->count = 0;
}

static bool is_own_file(const struct download *download, const char *path)
{
    for (size_t i = 0; i < download->own_files->count; i++) {
        if (path_is_same_file(download->own_files->items[i], path))
            return true;
    }
    return false;
}

static char *find_refusal(const struct download *download, const char *path)
{
    for (size_t i = 0; i + 1 < download->refusals.count; i += 2) {
        if (path_is_within(download->refusals.items[i], path))
            return download->refusals.items[i + 1];
    }
    return NULL;
}

/* Nothing may have been unpacked of an entry that was refused. */
static void add_refused(const struct download *download, const char *folder,
                        struct string_list *names)
{
    for (size_t i = 0; i < download->refusals.count; i += 2) {
        const char *path = download->refusals.items[i];
        char *parent = path_parent(path);
        if (strcmp(parent, folder) == 0 && !path_exists(path))
            string_list_adopt(names, path_last_part(path));
        free(parent);
    }
    string_list_sort(names);
}

static bool list_items(struct download *download, const char *folder, struct error *err)
{
    struct string_list names = {0};
    bool listed = folder_list(folder, &names, err);
    add_refused(download, folder, &names);
    struct download_item *items = alloc_zeroed(names.count + 1, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        char *problem = find_refusal(download, path);
        bool exists = problem || path_exists(path);
        if (!exists)
            error_warn("%s is a link to nothing, and is left out", path);
        if (exists && !contents_is_litter(names.items[i]) && !is_own_file(download, path))
            items[count++] = (struct download_item){.path = alloc_text(path),
                                                    .name = contents_plain_name(names.items[i]),
                                                    .problem = problem};
        free(path);
    }
    string_list_free(&names);
    free_items(download);
    download->items = items;
    download->count = count;
    return listed;
}

/* The path of the one ordinary file that is all that a folder holds, or NULL. */
static char *find_only_file(const char *folder)
{
    struct string_list names = {0};
    struct error ignored;
    const char *only = NULL;
    size_t count = 0;
    folder_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        if (!contents_is_litter(names.items[i]) && count++ == 0)
            only = names.items[i];
    }
    char *path = count == 1 ? path_join(folder, only) : NULL;
    string_list_free(&names);
    struct stat status;
    if (path && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        return path;
    free(path);
    return NULL;
}

static void take_item(struct upload *upload, struct download_item *item, const char *name)
{
    /* A lone archive is then the entry, and has one hash whichever system it came through. */
    char *only = upload->tag ? find_only_file(item->path) : NULL;
    char *only_name = only ? path_last_part(only) : NULL;
    upload_add_file(upload, only ? only : item->path, only ? only_name : name);
    free(only_name);
    free(only);
    if (item->problem && !upload->problem)
        upload->problem = alloc_printf("%s: %s", name, item->problem);
    upload->is_late |= item->is_late;
    if (item->file_id > upload->sequence)
        upload->sequence = item->file_id;
}

static void set_place(const struct download *download, struct upload *upload, const char *key)
{
    upload->place = alloc_printf("%s%c%s", download->path, DOWNLOAD_KEY_MARK, key);
}

static int compare_items(const void *left, const void *right)
{
    const struct download_item *a = left;
    const struct download_item *b = right;
    int order = strcmp(a->id ? a->id : "", b->id ? b->id : "");
    if (order == 0)
        order = (a->file_id > b->file_id) - (a->file_id < b->file_id);
    return order != 0 ? order : strcmp(a->path, b->path);
}

static bool has_same_id(const struct download_item *one, const struct download_item *other)
{
    return one->id && other->id && strcmp(one->id, other->id) == 0;
}

/* Staff may have put a few files beside a download. Two names with one id show that it is none. */
static bool fits(struct download *download, const struct layout *layout)
{
    struct download_item *items = download->items;
    size_t fitting = 0;
    for (size_t i = 0; i < download->count; i++) {
        layout->parse_name(&items[i]);
        fitting += items[i].owner != NULL;
    }
    qsort(items, download->count, sizeof *items, compare_items);
    bool is_fit = fitting > 0 && 2 * fitting >= download->count;
    for (size_t i = 1; is_fit && i < download->count; i++)
        is_fit =
            !has_same_id(&items[i - 1], &items[i]) || !strcmp(items[i - 1].owner, items[i].owner);
    for (size_t i = 0; !is_fit && i < download->count; i++)
        forget_owner(&items[i]);
    qsort(items, download->count, sizeof *items, compare_items);
    return is_fit;
}

static void add_student(struct download *download, struct download_item *items, size_t count)
{
    struct upload *upload = uploads_add(download->uploads, items->owner);
    upload->tag = alloc_text(items->id);
    set_place(download, upload, items->id);
    upload_add_student(upload, items->owner, items->id, "");
    for (struct download_item *item = items; item < items + count; item++) {
        item->is_taken = true;
        if (!item->is_ignored)
            take_item(upload, item, item->original);
    }
}

static void read_by_names(struct download *download, const struct layout *layout)
{
    struct uploads *uploads = download->uploads;
    size_t earlier = uploads->count;
    struct download_item *end = download->items + download->count;
    for (struct download_item *first = download->items, *next; first < end; first = next) {
        for (next = first + 1; next < end && has_same_id(first, next);)
            next++;
        if (!first->id)
            continue;
        layout->settle_files(first, (size_t)(next - first));
        add_student(download, first, (size_t)(next - first));
    }
    if (layout->find_groups)
        layout->find_groups(uploads->items + earlier, uploads->count - earlier);
}

static int compare_with_name(const void *name, const void *item)
{
    return strcmp(name, strrchr(((const struct download_item *)item)->path, '/') + 1);
}

/* While no layout has been tried, the items are in the order of their names. */
static struct download_item *find_item(const struct download *download, const char *name)
{
    return bsearch(name, download->items, download->count, sizeof *download->items,
                   compare_with_name);
}

static bool read_by_metadata(struct download *download, struct download_item *metadata,
                             struct error *err)
{
    struct uploads *uploads = download->uploads;
    size_t kept = uploads->count;
    metadata->is_taken = true;
    if (metadata->problem)
        return error_set(err, ERROR_INPUT, GRADESCOPE_METADATA ": %s", metadata->problem);
    if (!gradescope_read(metadata->path, uploads, err))
        return false;
    for (size_t i = kept; i < uploads->count; i++) {
        struct upload *upload = uploads->items[i];
        struct download_item *item = find_item(download, upload->names.items[0]);
        if (!item) {
            error_warn("%s is left out: %s is not there", upload->name, upload->names.items[0]);
            upload_free(upload);
            continue;
        }
        item->is_taken = true;
        string_list_free(&upload->names);
        take_item(upload, item, item->name);
        set_place(download, upload, upload->students[0].id);
        uploads->items[kept++] = upload;
    }
    uploads->count = kept;
    return true;
}

static void add_plain(struct download *download, struct download_item *item)
{
    char *file = path_last_part(item->path);
    char *stem = entry_stem(item->path);
    struct upload *upload = uploads_add(download->uploads, stem);
    upload_add_student(upload, stem, "", "");
    take_item(upload, item, file);
    if (download->is_archive)
        set_place(download, upload, file);
    else if (!(upload->place = realpath(item->path, NULL)))
        upload->place = alloc_text(item->path);
    free(stem);
    free(file);
}

static const struct layout *find_layout(struct download *download)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (fits(download, &layouts[i]))
            return &layouts[i];
    }
    return NULL;
}

/*
 * A download may lie in one folder of its own, as Gradescope's does. So may the plain entries of an
 * archive. But in a folder that staff named, one folder that holds no download is one entry.
 */
static bool read_folder(struct download *download, const char *folder, bool is_inner,
                        struct error *err)
{
    if (!list_items(download, folder, err))
        return false;
    struct download_item *metadata = find_item(download, GRADESCOPE_METADATA);
    const struct layout *layout = metadata ? NULL : find_layout(download);
    if (metadata && !read_by_metadata(download, metadata, err))
        return false;
    if (layout)
        read_by_names(download, layout);
    bool is_plain = !metadata && !layout;
    if (is_plain && is_inner && !download->is_archive)
        return true;
    if (is_plain && !is_inner && download->count == 1 && path_is_folder(download->items->path)) {
        size_t earlier = download->uploads->count;
        if (!read_folder(download, download->items->path, true, err))
            return false;
        if (download->uploads->count > earlier)
            return true;
        if (!list_items(download, folder, err))
            return false;
    }
    for (size_t i = 0; i < download->count; i++) {
        if (!download->items[i].is_taken)
            add_plain(download, &download->items[i]);
    }
    return true;
}

static bool read_archive(struct download *download, struct workspace *workspace, struct error *err)
{
    char *folder = workspace_new_folder(workspace, "download", err);
    bool is_read = folder &&
                   archive_unpack_download(download->path, folder, &download->refusals, err) &&
                   read_folder(download, folder, false, err);
    free(folder);
    return is_read;
}

bool download_read(const char *path, const struct string_list *own_files,
                   struct workspace *workspace, struct uploads *uploads, struct error *err)
{
    struct download download = {
        .path = realpath(path, NULL),
        .own_files = own_files,
        .uploads = uploads,
    };
    if (!download.path)
        return error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    download.is_archive = !path_is_folder(path);
    bool is_read;
    if (!download.is_archive)
        is_read = read_folder(&download, download.path, false, err);
    else if (contest_file_is_likely(download.path))
        is_read = contest_file_read(download.path, 0, workspace, uploads, err);
    else
        is_read = read_archive(&download, workspace, err);
    free_items(&download);
    string_list_free(&download.refusals);
    free(download.path);
    return is_read || error_prefix(err, "%s", path);
}
