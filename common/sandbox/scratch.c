#include "common/sandbox/scratch.h"

#include "common/base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MAX_DEPTH = 16,
    MOST_COUNTED = 2 * SCRATCH_MAX_FILES,
    MOST_HIDDEN = 1, /* an honest bot may be caught between closing a file and unmapping it */
};

struct tally {
    int64_t bytes;
    unsigned files;
    bool is_too_deep;
    ino_t counted[MOST_COUNTED];
    size_t counted_length;
};

/* False if the file was met before: it can be open twice, or be moved while we count. */
static bool note_file(struct tally *tally, ino_t file)
{
    for (size_t i = 0; i < tally->counted_length; i++) {
        if (tally->counted[i] == file)
            return false;
    }
    if (tally->counted_length < MOST_COUNTED)
        tally->counted[tally->counted_length++] = file;
    return true;
}

static void count_bytes(struct tally *tally, const struct stat *status)
{
    if (note_file(tally, status->st_ino))
        tally->bytes += status->st_size;
}

static bool is_dot_or_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static DIR *open_folder(int parent, const char *name)
{
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

static void count_folder(int parent, const char *name, unsigned depth, struct tally *tally)
{
    DIR *folder = open_folder(parent, name);
    if (!folder)
        return;
    for (const struct dirent *item;
         tally->files <= SCRATCH_MAX_FILES && (item = readdir(folder));) {
        struct stat status;
        if (is_dot_or_dots(item->d_name) ||
            fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        tally->files++;
        if (!S_ISDIR(status.st_mode)) {
            count_bytes(tally, &status);
            continue;
        }
        /* A bot can make a folder that may be written but not listed. */
        if ((status.st_mode & S_IRWXU) != S_IRWXU)
            (void)!fchmodat(dirfd(folder), item->d_name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
        if (depth == MAX_DEPTH)
            tally->is_too_deep = true;
        else
            count_folder(dirfd(folder), item->d_name, depth + 1, tally);
    }
    closedir(folder);
}

static void count_deleted_files(pid_t pid, struct tally *tally)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *item; (item = readdir(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), item->d_name, &status, 0) == 0 && S_ISREG(status.st_mode) &&
            status.st_nlink == 0)
            count_bytes(tally, &status);
    }
    closedir(folder);
}

/* The inode in a line of /proc/PID/maps, if that maps a deleted file of `folder`; or else 0. */
static ino_t deleted_file_in(const char *mapping, const char *folder)
{
    const char *path = strchr(mapping, '/');
    const char *device = strchr(mapping, ':');
    if (!path || !device || !text_starts_with(path, folder) ||
        !text_ends_with(path, " (deleted)\n"))
        return 0;
    return strtoull(device + strcspn(device, " "), NULL, 10);
}

bool scratch_is_evaded(const char *folder, pid_t pid, struct incident *incident)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/maps", pid);
    FILE *mappings = fopen(path, "re");
    if (!mappings)
        return false;
    struct tally tally = {0};
    count_deleted_files(pid, &tally);
    unsigned hidden = 0;
    AUTO_FREE char *line = NULL;
    for (size_t size = 0; hidden <= MOST_HIDDEN && getline(&line, &size, mappings) > 0;) {
        ino_t file = deleted_file_in(line, folder);
        hidden += file != 0 && note_file(&tally, file);
    }
    fclose(mappings);
    return hidden > MOST_HIDDEN &&
           incident_set(
               incident, INCIDENT_SCRATCH,
               "it kept deleted files of its scratch folder mapped, where their size cannot "
               "be counted; --no-sandbox allows it");
}

bool scratch_is_over_limit(const char *folder, pid_t pid, struct incident *incident)
{
    struct tally tally = {0};
    count_folder(AT_FDCWD, folder, 1, &tally);
    count_deleted_files(pid, &tally);
    if (tally.files > SCRATCH_MAX_FILES || tally.is_too_deep)
        return incident_set(incident, INCIDENT_SCRATCH,
                            "its scratch folder passed the limit of %d files, %d folders deep; "
                            "--no-sandbox lifts it",
                            SCRATCH_MAX_FILES, MAX_DEPTH);
    if (tally.bytes > (int64_t)SCRATCH_MAX_MB << 20)
        return incident_set(incident, INCIDENT_SCRATCH,
                            "its scratch folder held %.2f MB, over the limit of %d MB; "
                            "--no-sandbox lifts it",
                            budget_megabytes(tally.bytes / 1024), SCRATCH_MAX_MB);
    return false;
}

bool scratch_is_short_of_room(const char *folder)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0)
        return true;
    /* A total of 0 means that the disk sets no such limit. */
    return (disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < (uint64_t)SCRATCH_MAX_MB << 20) ||
           (disk.f_files > 0 && disk.f_favail < SCRATCH_MAX_FILES);
}
