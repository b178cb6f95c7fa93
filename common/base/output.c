#include "common/base/output.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* What tells whether two paths lead to one file, which need not exist yet. */
struct place {
    char *path; /* canonical */
    bool exists;
    struct stat status;
};

struct planned_output {
    const char *flag;
    char *path; /* as it was given */
    struct place place;
    enum output_kind kind;
    bool is_folder;
    bool is_standard;
};

static struct place find_place(const char *path)
{
    struct place place = {.path = path_destination(path)};
    place.exists = stat(path, &place.status) == 0;
    return place;
}

static bool is_same_inode(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool is_same_place(const struct place *one, const struct place *other)
{
    if (one->exists && other->exists)
        return is_same_inode(&one->status, &other->status) && !S_ISCHR(one->status.st_mode);
    return strcmp(one->path, other->path) == 0;
}

static bool is_open_as(const char *path, int descriptor)
{
    struct stat named;
    struct stat opened;
    return stat(path, &named) == 0 && !S_ISCHR(named.st_mode) && fstat(descriptor, &opened) == 0 &&
           is_same_inode(&named, &opened);
}

bool output_is_standard(const char *path)
{
    return path && (strcmp(path, "-") == 0 || is_open_as(path, STDOUT_FILENO));
}

/* A device, a pipe or a descriptor that the shell opened: it is added to, and never replaced. */
static bool is_stream(const char *path)
{
    struct stat status;
    if (output_is_standard(path) || is_open_as(path, STDERR_FILENO))
        return true;
    return stat(path, &status) == 0 &&
           (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode) ||
            (S_ISREG(status.st_mode) && text_starts_with(path, "/dev/fd/")));
}

void output_plan_input(struct output_plan *plan, const char *path)
{
    if (path)
        string_list_add(&plan->inputs, strcmp(path, "-") == 0 ? "/dev/stdin" : path);
}

void output_plan_file(struct output_plan *plan, const char *flag, const char *path,
                      enum output_kind kind)
{
    if (!path)
        return;
    plan->outputs = alloc_resize(plan->outputs, plan->count + 1, sizeof *plan->outputs);
    plan->outputs[plan->count++] = (struct planned_output){
        .flag = flag,
        .path = alloc_text(path),
        .place = find_place(strcmp(path, "-") == 0 ? "/dev/stdout" : path),
        .kind = kind,
        .is_standard = output_is_standard(path),
    };
}

void output_plan_folder(struct output_plan *plan, const char *flag, const char *path)
{
    if (!path)
        return;
    output_plan_file(plan, flag, path, OUTPUT_KIND_COUNT);
    plan->outputs[plan->count - 1].is_folder = true;
}

void output_plan_list_paths(const struct output_plan *plan, struct string_list *paths)
{
    for (size_t i = 0; i < plan->count; i++) {
        const struct planned_output *output = &plan->outputs[i];
        /* A run that is killed early leaves an empty results file. */
        bool is_results = output->kind == OUTPUT_RESULTS && text_ends_with(output->path, ".db");
        if (!output->is_standard && (is_results || !file_is_empty(output->path)))
            string_list_add(paths, output->path);
    }
}

static bool check_against_input(const struct output_plan *plan, const char *input,
                                struct error *err)
{
    struct place read = find_place(input);
    bool is_apart = true;
    for (size_t i = 0; is_apart && i < plan->count; i++) {
        const struct planned_output *output = &plan->outputs[i];
        const struct place *written = &output->place;
        bool replaces = written->exists && !output->is_folder;
        if (output->is_standard)
            continue;
        if (is_same_place(&read, written) && !output->is_folder)
            is_apart = error_set(err, ERROR_INPUT,
                                 "%s would overwrite %s, which this command reads; name another",
                                 output->flag, input);
        else if ((replaces || plan->keeps_folders_unchanged) &&
                 path_is_within(written->path, read.path))
            is_apart = error_set(err, ERROR_INPUT,
                                 "%s: %s is inside %s, which this command reads; name a place "
                                 "outside it",
                                 output->flag, output->path, input);
    }
    free(read.path);
    return is_apart;
}

static bool check_pair(const struct planned_output *one, const struct planned_output *other,
                       struct error *err)
{
    if (one->is_standard && other->is_standard)
        return error_set(err, ERROR_INPUT, "%s and %s would both print; choose one", one->flag,
                         other->flag);
    bool collide = is_same_place(&one->place, &other->place) ||
                   (!one->is_folder && path_is_within(other->place.path, one->place.path)) ||
                   (!other->is_folder && path_is_within(one->place.path, other->place.path));
    bool is_device = one->place.exists && S_ISCHR(one->place.status.st_mode);
    if (!collide || is_device || (one->is_folder && other->is_folder))
        return true;
    return error_set(err, ERROR_INPUT, "%s and %s both name %s; give each its own file", one->flag,
                     other->flag, other->path);
}

/* Whether files can be made in it, once it has been made itself. */
static bool check_folder(const char *path, struct error *err)
{
    if (path_is_folder(path))
        return access(path, W_OK | X_OK) == 0 ||
               error_from_errno(err, ERROR_INPUT, "cannot write in %s", path);
    if (path_exists(path))
        return error_set(err, ERROR_INPUT, "%s is not a folder", path);
    AUTO_FREE char *parent = path_parent(path);
    return strcmp(parent, path) == 0 || check_folder(parent, err);
}

static bool will_be_made(const struct output_plan *plan, const char *folder)
{
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->outputs[i].is_folder && path_is_within(plan->outputs[i].place.path, folder))
            return true;
    }
    return false;
}

static bool check_replaceable(const char *path, const struct place *place, enum output_kind kind,
                              struct error *err)
{
    if (!place->exists || (S_ISREG(place->status.st_mode) &&
                           (place->status.st_size == 0 || output_kind_replaces(kind, place->path))))
        return true;
    return error_set(err, ERROR_INPUT,
                     "%s is there already, and %s; it is not overwritten, so name another file",
                     path, output_kind_objection(kind));
}

static bool check_file(const struct output_plan *plan, const struct planned_output *output,
                       struct error *err)
{
    const char *path = output->path;
    if (*path == '\0' || text_ends_with(path, "/") || path_is_folder(path))
        return error_set(err, ERROR_INPUT, "cannot write \"%s\": give the name of a file", path);
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return error_from_errno(err, ERROR_INPUT, "cannot write %s", path);
    if (is_stream(path))
        return true;
    AUTO_FREE char *folder = path_parent(output->place.path);
    bool is_writable = path_exists(folder) || will_be_made(plan, folder)
                           ? check_folder(folder, err) || error_prefix(err, "cannot write %s", path)
                           : error_set(err, ERROR_INPUT,
                                       "cannot write %s: make the folder %s first", path, folder);
    return is_writable && check_replaceable(path, &output->place, output->kind, err);
}

static bool check_output(const struct output_plan *plan, const struct planned_output *output,
                         struct error *err)
{
    if (output->is_standard && (output->is_folder || output->kind == OUTPUT_RESULTS))
        return error_set(err, ERROR_INPUT, "this cannot go to standard output; name a %s",
                         output->is_folder ? "folder" : "file");
    if (output->is_folder)
        return check_folder(output->path, err);
    return output->is_standard || check_file(plan, output, err);
}

void output_plan_free(struct output_plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        free(plan->outputs[i].path);
        free(plan->outputs[i].place.path);
    }
    free(plan->outputs);
    string_list_free(&plan->inputs);
    *plan = (struct output_plan){0};
}

bool output_plan_check(struct output_plan *plan, struct error *err)
{
    bool is_safe = true;
    for (size_t i = 0; is_safe && i < plan->inputs.count; i++)
        is_safe = check_against_input(plan, plan->inputs.items[i], err);
    for (size_t i = 0; is_safe && i < plan->count; i++) {
        const struct planned_output *output = &plan->outputs[i];
        for (const struct planned_output *other = plan->outputs; is_safe && other < output; other++)
            is_safe = check_pair(other, output, err);
        is_safe =
            is_safe && (check_output(plan, output, err) || error_prefix(err, "%s", output->flag));
    }
    output_plan_free(plan);
    return is_safe;
}

bool output_make_folder(const char *path, enum output_kind kind, struct error *err)
{
    if (!path || path_is_folder(path))
        return true;
    AUTO_FREE char *parent = path_parent(path);
    return folder_make(parent, err) &&
           (mkdir(path, output_kind_is_private(kind) ? 0700 : 0777) == 0 ||
            (errno == EEXIST && path_is_folder(path)) ||
            error_from_errno(err, ERROR_INPUT, "cannot make the folder %s", path));
}

static bool write_stream(const char *path, const struct buffer *content)
{
    fflush(stdout);
    if (output_is_standard(path))
        return file_write_all(STDOUT_FILENO, content->bytes, content->length);
    if (is_open_as(path, STDERR_FILENO))
        return file_write_all(STDERR_FILENO, content->bytes, content->length);
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool is_written = file_write_all(descriptor, content->bytes, content->length);
    return close(descriptor) == 0 && is_written;
}

/* Nobody chose an empty file's mode for a secret, nor a public file's for its private form. */
static bool inherits_mode(const struct place *place, enum output_kind kind)
{
    return place->exists && kind != OUTPUT_PRIVATE_REPORT && kind != OUTPUT_PRIVATE_RECORD &&
           (place->status.st_size > 0 || !output_kind_is_private(kind));
}

static void copy_mode(int descriptor, const struct stat *old)
{
    /* Another group must not get what the old one had. Some file systems keep no modes at all. */
    bool keeps_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (keeps_group ? 0777 : 0707));
}

static bool replace(const struct place *place, enum output_kind kind, const struct buffer *content)
{
    /* Hidden, so that one left by a kill is never taken for an entry. */
    AUTO_FREE char *folder = path_parent(place->path);
    AUTO_FREE char *draft = alloc_printf("%s/.referee-%08x.part", folder, randombytes_random());
    bool inherits = inherits_mode(place, kind);
    mode_t mode = inherits || output_kind_is_private(kind) ? 0600 : 0666;
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0)
        return false;
    if (inherits)
        copy_mode(descriptor, &place->status);
    bool is_written =
        file_write_all(descriptor, content->bytes, content->length) && fsync(descriptor) == 0;
    if (close(descriptor) == 0 && is_written && rename(draft, place->path) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool output_write(const char *path, enum output_kind kind, const struct buffer *content,
                  struct error *err)
{
    if (!path)
        return true;
    if (is_stream(path))
        return write_stream(path, content) ||
               error_from_errno(err, ERROR_SYSTEM, "cannot write %s",
                                output_is_standard(path) ? "to standard output" : path);
    /* Once more, for a file that has been put there during the play. */
    struct place place = find_place(path);
    bool is_written = check_replaceable(path, &place, kind, err) &&
                      (replace(&place, kind, content) ||
                       error_from_errno(err, ERROR_SYSTEM, "cannot write %s", path));
    free(place.path);
    return is_written;
}
