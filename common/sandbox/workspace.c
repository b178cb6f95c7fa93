#include "common/sandbox/workspace.h"

#include "common/base/buffer.h"
#include "common/base/files.h"
#include "common/base/text.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

/* With a dot, so that a bot which is run from the temporary folder itself cannot read it. */
#define PREFIX ".referee-work-"

enum {
    /*
     * A bot's paths are equally long in every run. Python keeps them among its objects, whose
     * addresses decide the order of a set.
     */
    ROOT_LENGTH = 160,
    SHARED_FOLDERS = 1000, /* more than an entry needs, with all its inner archives */
    LONGEST_TEMPORARY = ROOT_LENGTH - (sizeof "/" PREFIX "XXXXXX" - 1),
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

/* On NFS, the lock on a folder is seen only by the machine that holds it. So each sweeps its own.
 */
static char *machine_mark(const char *root)
{
    struct utsname names;
    uname(&names);
    return alloc_printf("%s/.made-on-%s", root, names.nodename);
}

static void remove_if_abandoned(const char *path)
{
    struct stat status;
    AUTO_FREE char *mark = machine_mark(path);
    if (lstat(path, &status) != 0 || status.st_uid != geteuid() || !path_exists(mark))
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
    AUTO(string_list) names = {0};
    struct error ignored;
    folder_list(temporary, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        if (!text_starts_with(names.items[i], PREFIX))
            continue;
        AUTO_FREE char *path = path_join(temporary, names.items[i]);
        remove_if_abandoned(path);
    }
}

/* Python stores any other text in more bytes. */
static bool is_short_and_ascii(const char *path)
{
    size_t length = 0;
    while (path[length] && isascii((unsigned char)path[length]))
        length++;
    return !path[length] && length <= LONGEST_TEMPORARY;
}

static char *find_temporary(struct error *err)
{
    const char *named = getenv("TMPDIR");
    if (!named || !*named)
        named = "/tmp";
    char *temporary = realpath(named, NULL);
    if (temporary && !is_short_and_ascii(temporary)) {
        error_warn("using /tmp: TMPDIR must be a path of at most %d ASCII characters",
                   LONGEST_TEMPORARY);
        free(temporary);
        temporary = realpath("/tmp", NULL);
    }
    if (!temporary)
        error_from_errno(err, ERROR_SYSTEM, "cannot make a folder in %s (TMPDIR names another)",
                         named);
    return temporary;
}

static bool make_root(struct workspace *workspace, struct error *err)
{
    AUTO_FREE char *temporary = find_temporary(err);
    if (!temporary)
        return false;
    sweep(temporary);
    AUTO_FREE char *start = path_join(temporary, PREFIX);
    AUTO(buffer) root = {0};
    buffer_append_text(&root, start);
    while (root.length < ROOT_LENGTH)
        buffer_append_char(&root, 'X');
    if (!mkdtemp((char *)buffer_text(&root)))
        return error_from_errno(err, ERROR_SYSTEM,
                                "cannot make a folder in %s (TMPDIR names another)", temporary);
    workspace->path = buffer_take(&root);
    workspace->lock = open_locked(workspace->path);
    AUTO_FREE char *mark = machine_mark(workspace->path);
    if (workspace->lock >= 0)
        mkdir(mark, S_IRWXU);
    return true;
}

char *workspace_new_folder(struct workspace *workspace, const char *purpose, struct error *err)
{
    if (!workspace->path && !make_root(workspace, err))
        return NULL;
    char *path = alloc_printf("%s/%s-%09lu", workspace->path, purpose, ++workspace->folders_made);
    if (mkdir(path, S_IRWXU) == 0) {
        if (workspace->made)
            string_list_add(workspace->made, path);
        return path;
    }
    error_from_errno(err, ERROR_SYSTEM, "cannot make the folder %s", path);
    free(path);
    return NULL;
}

struct workspace workspace_share(struct workspace *workspace, struct string_list *made)
{
    struct workspace share = *workspace;
    share.made = made;
    workspace->folders_made += SHARED_FOLDERS;
    return share;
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
