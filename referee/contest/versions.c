/*
 * A version is unpacked, examined and compiled on another thread, when it is first needed. That
 * takes a slot of the queue, so that it has no bot's core.
 */
#include "referee/contest/internal.h"

#include "common/base/files.h"
#include "referee/course/download_contest.h"
#include "referee/tournament/entrant_load.h"

struct version *version_new(int64_t submission, uint32_t stored_id)
{
    struct version *version = alloc_zeroed(1, sizeof *version);
    *version = (struct version){.submission = submission, .stored_id = stored_id, .users = 1};
    return version;
}

struct version *version_of_entrant(struct entrant *entrant)
{
    struct version *version = version_new(0, entrant->stored_id);
    version->entrant = entrant;
    return version;
}

struct version *version_use(struct version *version)
{
    version->users++;
    return version;
}

struct removal {
    uv_work_t work;
    struct string_list folders;
};

static void remove_folders(uv_work_t *work)
{
    const struct string_list *folders = &CONTAINER_OF(work, struct removal, work)->folders;
    for (size_t i = 0; i < folders->count; i++)
        path_remove_tree(folders->items[i]);
}

static void on_removed(uv_work_t *work, int status)
{
    (void)status;
    struct removal *removal = CONTAINER_OF(work, struct removal, work);
    string_list_free(&removal->folders);
    free(removal);
}

static void unload(struct contest *contest, struct version *version)
{
    entrants_free(&version->loaded);
    version->loaded = (struct entrants){0};
    struct removal *removal = alloc_zeroed(1, sizeof *removal);
    removal->folders = version->folders;
    version->folders = (struct string_list){0};
    /* At the end, the whole workspace goes. */
    if (contest->run.is_stopped || removal->folders.count == 0)
        on_removed(&removal->work, 0);
    else
        uv_queue_work(contest->run.loop.uv, &removal->work, remove_folders, on_removed);
}

void version_release(struct contest *contest, struct version *version)
{
    if (!version || --version->users > 0)
        return;
    unload(contest, version);
    free(version);
}

struct load_job {
    struct job job;
    uv_work_t work;
    struct contest *contest;
    struct version *version;
    void (*on_end)(struct contest *contest, void *owner, const struct load_failure *failure);
    void *owner;

    struct host host; /* borrowed, but for its share of the workspace */
    struct error err;
    struct load_failure failure; /* with no text if it has loaded */
};

static void load(uv_work_t *work)
{
    struct load_job *job = CONTAINER_OF(work, struct load_job, work);
    const struct contest *contest = job->contest;
    struct entrants *loaded = &job->version->loaded;
    job->failure = (struct load_failure){.is_ours = true, .text = job->err.text};
    if (!contest_file_read(contest->path, job->version->submission, &job->host.workspace,
                           &loaded->uploads, &job->err))
        return;
    struct upload *upload = loaded->uploads.items[0];
    const struct library_rule *rule = contest->run.libraries;
    upload->libraries.allows_any = rule->allows_any;
    upload->libraries.allows_course_list = rule->allows_course_list;
    string_list_add_all(&upload->libraries.names, &rule->names);
    struct entrants_request request = {
        .host = &job->host, .game = contest->run.game, .libraries = rule};
    enum entry_failure_kind kind = ENTRY_MACHINE;
    bool goes_on = entrant_load(loaded, &request, upload, upload->team, &kind, &job->err);
    if (!goes_on)
        return;
    const struct entrant *entrant = loaded->items;
    /* A marking may guess by a name. Here the team can be asked. */
    if (entrant->candidates.count > 1)
        job->failure = (struct load_failure){.text = "it holds several bots; choose one of them",
                                             .bots = &entrant->candidates};
    else
        job->failure = (struct load_failure){.text = entrant->problem ? entrant->problem
                                                                      : entrant->hold_reason};
}

/* A signal to the whole process group may be what ended the compiler, so that is like a crash. */
static void on_loaded(uv_work_t *work, int status)
{
    (void)status;
    struct load_job *job = CONTAINER_OF(work, struct load_job, work);
    if (job->job.queue->is_broken_off)
        job_void(&job->job, LOOP_STOPPED);
    else
        job_finish(&job->job, job->failure.text != NULL);
}

static bool begin(struct job *base)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    struct host *host = &job->contest->run.host;
    job->host = *host;
    job->host.workspace = workspace_share(&host->workspace, &job->version->folders);
    uv_queue_work(base->queue->loop->uv, &job->work, load, on_loaded);
    return true;
}

/* A thread cannot be stopped, but its tools have limits of their own. */
static void stop(struct job *job)
{
    (void)job;
}

static void end(struct job *base, bool counts)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    struct version *version = job->version;
    if (!counts)
        job->failure = (struct load_failure){.is_ours = true, .text = LOOP_STOPPED};
    version->is_loading = false;
    version->entrant = job->failure.text ? NULL : version->loaded.items;
    job->on_end(job->contest, job->owner, job->failure.text ? &job->failure : NULL);
    if (job->failure.text)
        unload(job->contest, version);
    version_release(job->contest, version);
    free(job);
}

struct job *version_load(struct contest *contest, struct version *version,
                         void (*on_end)(struct contest *contest, void *owner,
                                        const struct load_failure *failure),
                         void *owner)
{
    static const struct job_type type = {.begin = begin, .stop = stop, .end = end};
    struct load_job *job = alloc_zeroed(1, sizeof *job);
    job->job.kind = &type;
    job->contest = contest;
    job->version = version_use(version);
    job->on_end = on_end;
    job->owner = owner;
    version->is_loading = true;
    return &job->job;
}
