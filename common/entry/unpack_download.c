/* An archive of many entries: each has an entry's limits, and is refused by itself. */
#include "common/entry/unpack.h"

#include "common/base/index.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/entry_limits.h"
#include "common/io/progress.h"

#include <stdlib.h>
#include <sys/stat.h>

#define DOWNLOAD_MAX_BYTES ((int64_t)DOWNLOAD_MAX_GB << 30)

/* A file or a folder at the top of the archive, or in the one folder that holds all. */
struct share {
    char *path;
    struct unpack_usage counted;
    struct unpack_usage written;
    bool is_refused;
};

struct download {
    struct unpacking unpacking;
    char *wrapper; /* the first step of every path so far */
    bool has_several_tops;
    void *shares;
    int64_t bytes; /* of those that are not refused */
    int64_t files;
    struct buffer refusals;
    struct progress_meter progress;
};

static int compare_shares(const void *left, const void *right)
{
    return strcmp(((const struct share *)left)->path, ((const struct share *)right)->path);
}

static void free_share(void *share)
{
    free(((struct share *)share)->path);
    free(share);
}

/* So many steps of the item's path, or all that it has. */
static char *first_steps(struct archive_entry *item, unsigned count)
{
    const char *name = archive_entry_pathname(item);
    AUTO_FREE char *path = unpack_with_slashes(name ? name : "");
    AUTO(string_list) steps = string_list_split(path, '/');
    struct buffer start = {0};
    for (size_t i = 0; i < steps.count && count > 0; i++) {
        if (*steps.items[i] && strcmp(steps.items[i], ".") != 0) {
            buffer_printf(&start, "%s%s", start.length ? "/" : "", steps.items[i]);
            count--;
        }
    }
    return buffer_take(&start);
}

/* It stops the reading once there is no such folder. */
static bool find_wrapper(struct unpacking *unpacking, struct archive_entry *item, struct error *err)
{
    (void)err;
    struct download *download = CONTAINER_OF(unpacking, struct download, unpacking);
    AUTO_FREE char *top = first_steps(item, 1);
    if (*top && !contents_is_litter(top)) {
        download->wrapper = download->wrapper ? download->wrapper : alloc_text(top);
        download->has_several_tops = strcmp(top, download->wrapper) != 0;
    }
    return !download->has_several_tops;
}

static struct share *find_share(struct download *download, struct archive_entry *item)
{
    struct share key = {.path = first_steps(item, download->has_several_tops ? 1 : 2)};
    struct share *share = index_find(&download->shares, &key, compare_shares);
    if (share) {
        free(key.path);
        return share;
    }
    share = alloc_zeroed(1, sizeof *share);
    *share = key;
    index_add(&download->shares, share, compare_shares);
    download->files += download->unpacking.only_counts;
    return share;
}

static bool check_total(int64_t bytes, int64_t files, struct error *err)
{
    return (bytes <= DOWNLOAD_MAX_BYTES && files <= DOWNLOAD_MAX_FILES) ||
           error_set(err, ERROR_INPUT,
                     "it is over a download's limit of %d GB in %d files; download it in parts, or "
                     "unpack it",
                     DOWNLOAD_MAX_GB, DOWNLOAD_MAX_FILES);
}

static bool take_item(struct unpacking *unpacking, struct archive_entry *item, struct error *err)
{
    struct download *download = CONTAINER_OF(unpacking, struct download, unpacking);
    struct share *share = find_share(download, item);
    if (share->is_refused)
        return true;
    struct unpack_usage *used = unpacking->only_counts ? &share->counted : &share->written;
    unpacking->used = *used;
    share->is_refused = !unpack_item(unpacking, item, err);
    if (share->is_refused && (err->code != ERROR_INPUT || strstr(share->path, "../")))
        return false;
    if (share->is_refused) {
        buffer_append(&download->refusals, share->path, strlen(share->path) + 1);
        buffer_append(&download->refusals, err->text, strlen(err->text) + 1);
    }
    /* Nothing is written of an entry that is refused by its declared size. */
    if (share->is_refused && unpacking->only_counts)
        unpacking->used = (struct unpack_usage){0};
    download->bytes += unpacking->used.bytes - used->bytes;
    download->files += (int64_t)unpacking->used.files - used->files;
    *used = unpacking->used;
    if (!unpacking->only_counts) {
        size_t done = (size_t)(download->bytes >> 20);
        download->progress.done = done < download->progress.total ? done : download->progress.total;
        progress_show(&download->progress);
    }
    return check_total(download->bytes, download->files, err);
}

static bool count_and_unpack(struct download *download, struct error *err)
{
    struct unpacking *unpacking = &download->unpacking;
    struct stat status;
    if (stat(unpacking->path, &status) == 0 && !check_total(status.st_size, 0, err))
        return false;
    if (!unpack_each(unpacking, find_wrapper, err) && !download->has_several_tops)
        return false;
    unpacking->only_counts = true;
    if (!unpack_each(unpacking, take_item, err))
        return false;
    unpacking->only_counts = false;
    download->progress = progress_begin("MB unpacked", (size_t)(download->bytes >> 20), 0);
    download->bytes = download->files = 0;
    return unpack_each(unpacking, take_item, err);
}

bool unpack_download(struct unpacking *unpacking, struct error *err)
{
    struct download download = {.unpacking = *unpacking};
    bool done = count_and_unpack(&download, err);
    if (done)
        fwrite(buffer_text(&download.refusals), 1, download.refusals.length, stdout);
    index_free(&download.shares, free_share);
    buffer_free(&download.refusals);
    free(download.wrapper);
    return done;
}
