#include "common/host/workspace.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* With a dot, so that a bot which is run from the temporary folder itself cannot read it. */
#define PREFIX ".referee-work-"

enum {
    /* A younger one may be between its making and its locking. */
    ABANDONED_AFTER_SECONDS = 60,
};

static int open_locked(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

static void remove_if_abandoned(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || status.st_uid != geteuid() ||
        time(NULL) - status.st_mtime < ABANDONED_AFTER_SECONDS)
        return;
    int lock = open_locked(path);
    if (lock < 0)
        return;
    path_remove_tree(path);
    close(lock);
}

/* A run that was killed could not tidy up, but its lock went with it. */
static void sweep(const char *temporary)
{
    struct string_list names = {0};
    struct error ignored;
    folder_list(temporary, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        if (!text_starts_with(names.items[i], PREFIX))
            continue;
        char *path = path_join(temporary, names.items[i]);
        remove_if_abandoned(path);
        free(path);
    }
    string_list_free(&names);
}

static bool make_root(struct workspace *workspace, struct error *err)
{
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !*temporary)
        temporary = "/tmp";
    sweep(temporary);
    char *pattern = path_join(temporary, PREFIX "XXXXXX");
    if (mkdtemp(pattern))
        workspace->path = realpath(pattern, NULL);
    if (workspace->path)
        workspace->lock = open_locked(workspace->path);
    else
        error_from_errno(err, ERROR_SYSTEM, "cannot make a folder in %s (TMPDIR names another)",
                         temporary);
    free(pattern);
    return workspace->path != NULL;
}

char *workspace_new_folder(struct workspace *workspace, const char *purpose, struct error *err)
{
    if (!workspace->path && !make_root(workspace, err))
        return NULL;
    char *path = alloc_printf("%s/%s-%lu", workspace->path, purpose, ++workspace->folders_made);
    if (mkdir(path, S_IRWXU) == 0)
        return path;
    error_from_errno(err, ERROR_SYSTEM, "cannot make the folder %s", path);
    free(path);
    return NULL;
}

void workspace_close(struct workspace *workspace)
{
    if (!workspace->path)
        return;
    path_remove_tree(workspace->path);
    if (workspace->lock >= 0)
        close(workspace->lock);
    free(workspace->path);
    *workspace = (struct workspace){0};
}
