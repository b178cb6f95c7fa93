/* The bot's paths are copied once, and their folders opened, before anything is judged or done. */
#include "common/sandbox/renaming.h"

#include "common/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

bool is_rename(const struct seccomp_data *call)
{
    return call->nr == SCMP_SYS(rename) || call->nr == SCMP_SYS(renameat) ||
           call->nr == SCMP_SYS(renameat2);
}

/* As the host can name it. NULL if the bot's memory holds no path there. */
static char *copy_path(pid_t pid, int base, uint64_t address)
{
    char path[PATH_MAX];
    struct iovec ours = {path, sizeof path};
    struct iovec theirs = {(void *)address, sizeof path}; // NOLINT(performance-no-int-to-ptr)
    ssize_t length = process_vm_readv(pid, &ours, 1, &theirs, 1, 0);
    if (length <= 0 || !memchr(path, '\0', (size_t)length) || !path[0])
        return NULL;
    if (path[0] == '/')
        return alloc_text(path);
    return base == AT_FDCWD ? alloc_printf("/proc/%d/cwd/%s", pid, path)
                            : alloc_printf("/proc/%d/fd/%d/%s", pid, base, path);
}

/* -1 unless it is within `scratch`, which no folder of the bot's can leave afterwards. */
static int open_parent(const char *path, const char *scratch)
{
    AUTO_FREE char *parent = path_parent(path);
    int folder = open(parent, O_PATH | O_DIRECTORY | O_CLOEXEC);
    AUTO_FREE char *link = alloc_printf("/proc/self/fd/%d", folder);
    AUTO_FREE char *real = folder >= 0 ? realpath(link, NULL) : NULL;
    if (real && path_is_within(real, scratch))
        return folder;
    if (folder >= 0)
        close(folder);
    return -1;
}

bool rename_in_scratch(const struct seccomp_notif *question, const char *scratch, int *error)
{
    const __u64 *args = question->data.args;
    pid_t pid = (pid_t)question->pid;
    bool has_bases = question->data.nr != SCMP_SYS(rename);
    unsigned flags = question->data.nr == SCMP_SYS(renameat2) ? (unsigned)args[4] : 0;
    AUTO_FREE char *from = copy_path(pid, has_bases ? (int)args[0] : AT_FDCWD, args[has_bases]);
    AUTO_FREE char *to =
        copy_path(pid, has_bases ? (int)args[2] : AT_FDCWD, args[has_bases ? 3 : 1]);
    if (!scratch || !from || !to || (flags & ~(unsigned)(RENAME_NOREPLACE | RENAME_EXCHANGE)))
        return false;

    int folders[] = {open_parent(from, scratch), open_parent(to, scratch)};
    bool is_within = folders[0] >= 0 && folders[1] >= 0;
    if (is_within) {
        AUTO_FREE char *old_name = path_last_part(from);
        AUTO_FREE char *new_name = path_last_part(to);
        *error = renameat2(folders[0], old_name, folders[1], new_name, flags) == 0 ? 0 : -errno;
    }
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (folders[i] >= 0)
            close(folders[i]);
    }
    return is_within;
}
