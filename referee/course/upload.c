#include "referee/course/upload.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/entry/contents.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

void uploads_adopt(struct uploads *uploads, struct upload *upload)
{
    uploads->items = alloc_resize(uploads->items, uploads->count + 1, sizeof(struct upload *));
    uploads->items[uploads->count++] = upload;
}

struct upload *uploads_add(struct uploads *uploads, const char *name)
{
    struct upload *upload = alloc_zeroed(1, sizeof *upload);
    upload->name = name_from_text(name);
    uploads_adopt(uploads, upload);
    return upload;
}

void uploads_free(struct uploads *uploads)
{
    for (size_t i = 0; i < uploads->count; i++)
        upload_free(uploads->items[i]);
    free(uploads->items);
    *uploads = (struct uploads){0};
}

void upload_add_file(struct upload *upload, const char *path, const char *name)
{
    string_list_add(&upload->paths, path);
    string_list_add(&upload->names, name);
}

struct student *upload_add_student(struct upload *upload, const char *name, const char *id,
                                   const char *email)
{
    upload->students =
        alloc_resize(upload->students, upload->student_count + 1, sizeof(struct student));
    struct student *student = &upload->students[upload->student_count++];
    *student = (struct student){
        .name = name_from_text(name), .id = alloc_text(id), .email = alloc_text(email)};
    return student;
}

bool upload_hash(const struct upload *upload, char hash[static DIGEST_TEXT_SIZE])
{
    struct digest digest;
    struct error ignored;
    bool is_read = !upload->problem;
    digest_begin(&digest);
    for (size_t i = 0; is_read && i < upload->paths.count; i++) {
        is_read = contents_hash(upload->paths.items[i], hash, &ignored);
        digest_add_text(&digest, upload->paths.count > 1 ? upload->names.items[i] : "");
        digest_add_text(&digest, hash);
    }
    digest_end(&digest, hash);
    return is_read;
}

static bool copy_file(const char *from, const char *to, struct error *err)
{
    uv_fs_t request;
    int status = uv_fs_copyfile(NULL, &request, from, to, UV_FS_COPYFILE_FICLONE, NULL);
    uv_fs_req_cleanup(&request);
    errno = -status;
    return status == 0 || error_from_errno(err, ERROR_INPUT, "cannot copy %s", from);
}

static bool copy_files(const struct upload *upload, const char *folder, struct error *err)
{
    struct contents_size size = {0};
    bool copied = folder_make(folder, err);
    for (size_t i = 0; copied && i < upload->paths.count; i++) {
        char *copy = path_join(folder, upload->names.items[i]);
        copied = contents_measure(upload->paths.items[i], &size, err) &&
                 copy_file(upload->paths.items[i], copy, err);
        free(copy);
    }
    return copied;
}

char *upload_assemble(const struct upload *upload, struct workspace *workspace, struct error *err)
{
    if (upload->problem) {
        error_set(err, ERROR_INPUT, "%s", upload->problem);
        return NULL;
    }
    bool is_single = upload->paths.count == 1;
    char *name = path_last_part(upload->paths.items[0]);
    bool is_ready = is_single && strcmp(name, upload->names.items[0]) == 0;
    free(name);
    if (is_ready)
        return alloc_text(upload->paths.items[0]);

    char *home = workspace_new_folder(workspace, "upload", err);
    if (!home)
        return NULL;
    char *path = path_join(home, is_single ? upload->names.items[0] : "submission");
    bool copied = copy_files(upload, is_single ? home : path, err);
    free(home);
    if (copied)
        return path;
    free(path);
    return NULL;
}

void student_free(struct student *student)
{
    free(student->name);
    free(student->id);
    free(student->email);
}

void upload_free(struct upload *upload)
{
    for (size_t i = 0; i < upload->student_count; i++)
        student_free(&upload->students[i]);
    free(upload->students);
    library_rule_free(&upload->libraries);
    string_list_free(&upload->paths);
    string_list_free(&upload->names);
    free(upload->name);
    free(upload->tag);
    free(upload->place);
    free(upload->choice);
    free(upload->team);
    free(upload->problem);
    free(upload);
}
