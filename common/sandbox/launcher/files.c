/*
 * Which files a bot may use, by Landlock.
 *
 * Landlock can only grant whole trees. To hide a path that lies inside a granted one, its
 * ancestors are opened up one level at a time, and all their other children are granted.
 */
#include "common/sandbox/launcher/landlock.h"
#include "common/sandbox/launcher/launcher.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define READING \
    (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE)
#define WRITING_FILES \
    (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_FS_TRUNCATE)
#define WRITING_FOLDERS                                                                           \
    (WRITING_FILES | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |                  \
     LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REMOVE_FILE | \
     LANDLOCK_ACCESS_FS_REMOVE_DIR | ACCESS_FS_REFER)

/* Not all of /etc: a referee that runs as root would hand over its secrets. */
static const char *const system_paths[] = {
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/timezone",
    "/etc/locale.alias",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    "/etc/group",
    "/etc/mime.types",
    "/etc/ssl/openssl.cnf",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/self",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
};

struct rules {
    int descriptor;
    uint64_t handled;
    const struct path_list *hidden;
};

/* A link grants nothing, and neither does a path that is not there. */
static void grant(const struct rules *rules, const char *path, uint64_t access)
{
    struct stat status;
    int descriptor = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (fstat(descriptor, &status) == 0 && !S_ISLNK(status.st_mode)) {
        if (!S_ISDIR(status.st_mode))
            access &= WRITING_FILES | LANDLOCK_ACCESS_FS_EXECUTE;
        struct landlock_path_beneath_attr rule = {
            .allowed_access = access & rules->handled,
            .parent_fd = descriptor,
        };
        syscall(SYS_landlock_add_rule, rules->descriptor, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    close(descriptor);
}

static bool is_hidden(const struct rules *rules, const char *path)
{
    for (size_t i = 0; i < rules->hidden->count; i++) {
        if (strcmp(rules->hidden->items[i], path) == 0)
            return true;
    }
    return false;
}

static bool holds_hidden(const struct rules *rules, const char *folder)
{
    size_t length = strlen(folder);
    for (size_t i = 0; i < rules->hidden->count; i++) {
        const char *hidden = rules->hidden->items[i];
        if (strncmp(hidden, folder, length) == 0 && hidden[length] == '/')
            return true;
    }
    return false;
}

/* Leaves out dot files: a bot may well be run from a home folder. */
static void grant_children(const struct rules *rules, const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    grant(rules, folder, LANDLOCK_ACCESS_FS_READ_DIR);
    for (const struct dirent *item; (item = readdir(listing));) {
        char path[PATH_MAX];
        int length = snprintf(path, sizeof path, "%s/%s", folder[1] ? folder : "", item->d_name);
        if (item->d_name[0] == '.' || length >= PATH_MAX || is_hidden(rules, path))
            continue;
        if (holds_hidden(rules, path))
            grant_children(rules, path);
        else if (strcmp(path, "/proc") != 0)
            grant(rules, path, READING);
    }
    closedir(listing);
}

static void grant_reading(const struct rules *rules, const char *path)
{
    char resolved[PATH_MAX];
    if (!realpath(path, resolved) || is_hidden(rules, resolved))
        return;
    if (holds_hidden(rules, resolved))
        grant_children(rules, resolved);
    else
        grant(rules, resolved, READING);
}

/* A plain file of the system can hide nothing, so its path need not be resolved. */
static void grant_system_path(const struct rules *rules, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode) || S_ISLNK(status.st_mode))
        grant_reading(rules, path);
    else
        grant(rules, path, READING);
}

bool restrict_files(const struct launch *launch)
{
    struct ruleset_attributes attributes = landlock_attributes(launch->landlock_abi);
    struct rules rules = {
        .descriptor = (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
        .handled = attributes.handled_access_fs,
        .hidden = &launch->hidden,
    };
    if (rules.descriptor < 0)
        return false;

    for (size_t i = 0; i < sizeof system_paths / sizeof system_paths[0]; i++)
        grant_system_path(&rules, system_paths[i]);
    for (size_t i = 0; i < launch->readable.count; i++)
        grant_reading(&rules, launch->readable.items[i]);
    if (launch->reads_folder)
        grant_children(&rules, launch->folder);
    grant(&rules, "/dev/null", WRITING_FILES);
    if (launch->scratch)
        grant(&rules, launch->scratch, WRITING_FOLDERS);

    bool restricted = syscall(SYS_landlock_restrict_self, rules.descriptor, 0) == 0;
    close(rules.descriptor);
    return restricted;
}
