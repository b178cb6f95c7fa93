#include "referee/course/download_contest.h"

#include "common/base/files.h"
#include "common/entry/contents.h"
#include "referee/course/download.h"
#include "referee/store/submissions.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#define DATABASE_MARK "SQLite format 3"

struct reading {
    const char *path;
    struct store *store;
    struct workspace *workspace;
    struct uploads *uploads;
    struct upload *upload; /* the one that was added last */
};

bool contest_file_is_likely(const char *path)
{
    char bytes[sizeof DATABASE_MARK + 1] = {0};
    contents_peek(path, bytes, sizeof bytes);
    return strcmp(bytes, DATABASE_MARK) == 0;
}

static void describe(void *context, const struct stored_submission *submission)
{
    struct reading *reading = context;
    struct upload *upload = reading->upload = uploads_add(reading->uploads, submission->team);
    upload->team = alloc_text(submission->team);
    upload->tag = alloc_printf("%" PRId64, submission->number);
    upload->place = alloc_printf("%s%c%s", reading->path, DOWNLOAD_KEY_MARK, upload->tag);
    upload->choice = submission->choice ? alloc_text(submission->choice) : NULL;
    upload->how_chosen = upload->choice ? "chosen by its team" : NULL;
    upload->is_from_contest = true;
    upload->submitted = submission->time;
    string_list_adopt(&upload->names, path_last_part(submission->name));
}

static bool write_piece(void *descriptor, struct span piece)
{
    return file_write_all(*(int *)descriptor, piece.bytes, piece.length);
}

static bool add_submission(struct reading *reading, int64_t number, struct error *err)
{
    reading->upload = NULL;
    if (!store_visit_submission(reading->store, number, describe, reading, err))
        return false;
    if (!reading->upload)
        return error_set(err, ERROR_INPUT, "it has no submission %" PRId64, number);
    AUTO_FREE char *folder = workspace_new_folder(reading->workspace, "upload", err);
    if (!folder)
        return false;
    char *copy = path_join(folder, reading->upload->names.items[0]);
    string_list_adopt(&reading->upload->paths, copy);
    int descriptor = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
    if (descriptor < 0)
        return error_from_errno(err, ERROR_SYSTEM, "cannot write %s", copy);
    bool is_copied = store_read_submission(reading->store, number, write_piece, &descriptor, err);
    close(descriptor);
    return is_copied;
}

static void add_members(struct upload *upload, const char *members)
{
    json_auto_t *names = json_loads(members, 0, NULL);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        upload_add_student(upload, name ? name : upload->team, "", "");
    }
    if (upload->student_count == 0)
        upload_add_student(upload, upload->team, "", "");
}

/* Its members may have uploaded before the roster made them a team. */
static bool add_team_without_uploads(struct reading *reading, const char *team, const char *members,
                                     struct error *err)
{
    int64_t number;
    if (!store_find_last_by(reading->store, members, &number, err))
        return false;
    if (number == 0)
        return true;
    if (!add_submission(reading, number, err))
        return false;
    struct upload *upload = reading->upload;
    upload->problem =
        alloc_printf("it has no upload, but a member made submission %" PRId64
                     " for the team %s; upload that for this team, or set an override",
                     number, upload->team);
    free(upload->name);
    free(upload->team);
    upload->name = alloc_text(team);
    upload->team = alloc_text(team);
    add_members(upload, members);
    return true;
}

/* A team that handed something in, but has no bot, needs a person: it must not just be missing. */
static bool add_team(struct reading *reading, const char *team, const char *members,
                     struct error *err)
{
    struct team_summary summary;
    if (strcmp(members, "[]") == 0)
        return true;
    if (!store_get_team(reading->store, team, &summary, err))
        return false;
    if (summary.uploads == 0)
        return add_team_without_uploads(reading, team, members, err);
    if (!add_submission(reading, summary.playing ? summary.playing : summary.likeliest, err))
        return false;
    struct upload *upload = reading->upload;
    if (summary.last_unchecked > summary.playing)
        upload->problem =
            alloc_printf("its submission %" PRId64 " is still to be checked; let the contest run",
                         summary.last_unchecked);
    else if (!summary.playing)
        upload->problem = alloc_printf("its bot was withdrawn, or none passed the check; to take "
                                       "it anyway, add \"%s\" to the command",
                                       upload->place);
    add_members(upload, members);
    return true;
}

static bool add_one(struct reading *reading, int64_t number, struct error *err)
{
    AUTO(buffer) members = {0};
    if (!add_submission(reading, number, err) ||
        !store_get_members(reading->store, reading->upload->team, &members, err))
        return false;
    add_members(reading->upload, buffer_text(&members));
    return true;
}

static bool add_teams(struct reading *reading, struct error *err)
{
    AUTO(string_list) teams = {0};
    bool is_read = store_list_teams(reading->store, &teams, err);
    for (size_t i = 0; is_read && i < teams.count; i += 2)
        is_read = add_team(reading, teams.items[i], teams.items[i + 1], err);
    return is_read;
}

bool contest_file_read(const char *path, int64_t number, struct workspace *workspace,
                       struct uploads *uploads, struct error *err)
{
    struct reading reading = {path, store_open(path, STORE_READ, err), workspace, uploads, NULL};
    AUTO_FREE char *kind = NULL;
    bool is_read = reading.store && store_get_term(reading.store, "kind", &kind, err) &&
                   ((kind && strcmp(kind, STORE_CONTEST_KIND) == 0) ||
                    error_set(err, ERROR_INPUT, "only a contest's results file holds entries")) &&
                   (number ? add_one(&reading, number, err) : add_teams(&reading, err));
    store_close(reading.store);
    return is_read;
}
