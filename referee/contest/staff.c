/* What only staff may see and do. */
#include "referee/contest/internal.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

static json_t *number_or_null(int64_t number)
{
    return number ? json_integer(number) : json_null();
}

static json_t *describe_teams(const struct contest *contest)
{
    json_t *list = json_array();
    for (uint32_t slot = 0; slot < contest->team_count; slot++) {
        const struct team *team = contest->teams[slot];
        const struct team_summary *summary = &team->summary;
        if (!team->members || (json_array_size(team->members) == 0 && summary->uploads == 0))
            continue;
        json_array_append_new(
            list, json_pack("{ss sO so sI sI so sO?}", "team", team->name, "members", team->members,
                            "submission", number_or_null(summary->playing), "uploads",
                            (json_int_t)summary->uploads, "bytes", (json_int_t)summary->bytes,
                            "last_upload", number_or_null(summary->last_time), "standing",
                            team->standing));
    }
    return list;
}

static json_t *describe_disk(const struct contest *contest)
{
    struct stat file = {0};
    struct statvfs disk = {0};
    struct error cause;
    stat(contest->path, &file);
    statvfs(contest->path, &disk);
    bool is_blocked = store_writer_is_blocked(contest->run.writer, &cause);
    return json_pack("{sI sI so?}", "file_bytes", (json_int_t)file.st_size, "free_bytes",
                     (json_int_t)disk.f_bavail * (json_int_t)disk.f_frsize, "failure",
                     is_blocked ? json_string_nocheck(cause.text) : NULL);
}

void staff_get(struct contest *contest, const struct account *account, struct http_call *call,
               const char *subject)
{
    (void)account;
    (void)subject;
    const struct queue *queue = &contest->run.queue;
    routes_answer(call, HTTP_OK,
                  json_pack("{sb sb s{si si} so sO so so}", "paused", contest->is_paused, "resting",
                            contest->is_resting && contest->ladder_sets == 0, "jobs", "running",
                            (int)queue->active_count, "most", (int)queue->slots, "queue",
                            checks_describe(contest), "failures", contest->failures, "disk",
                            describe_disk(contest), "teams", describe_teams(contest)));
}

static void set_paused(struct contest *contest, struct http_call *call, bool is_paused)
{
    contest->is_paused = is_paused;
    store_writer_set_note(contest->run.writer, "paused", alloc_printf("%d", is_paused));
    routes_answer(call, HTTP_OK, json_object());
}

void staff_pause(struct contest *contest, const struct account *account, struct http_call *call,
                 const char *subject)
{
    (void)account;
    (void)subject;
    set_paused(contest, call, true);
}

void staff_resume(struct contest *contest, const struct account *account, struct http_call *call,
                  const char *subject)
{
    (void)account;
    (void)subject;
    checks_retry_now(contest);
    set_paused(contest, call, false);
}

struct withdrawal {
    struct change change;
    struct http_call *call;
};

static bool write_withdrawal(struct change *change, struct store *store, struct error *err)
{
    return store_withdraw_team(store, change->team->name, err);
}

static void on_withdrawn(struct change *change)
{
    struct http_call *call = CONTAINER_OF(change, struct withdrawal, change)->call;
    if (change->job.has_failed)
        routes_refuse(call, HTTP_NO_ROOM, "the results file cannot be written");
    else
        routes_answer(call, HTTP_OK, json_object());
    change_free(change);
}

void staff_withdraw(struct contest *contest, const struct account *account, struct http_call *call,
                    const char *subject)
{
    (void)subject;
    if (!http_query(call, "team")) {
        routes_refuse(call, HTTP_BAD_REQUEST, "name the team, with team=NAME");
        return;
    }
    struct withdrawal *own = alloc_zeroed(1, sizeof *own);
    *own = (struct withdrawal){
        {write_withdrawal, on_withdrawn, account->team, .job.is_tried_once = true}, call};
    change_submit(contest, &own->change);
}

void staff_reread_roster(struct contest *contest, const struct account *account,
                         struct http_call *call, const char *subject)
{
    (void)account;
    (void)subject;
    struct error err;
    json_auto_t *emptied = json_array();
    if (teams_reread_roster(contest, emptied, &err))
        routes_answer(
            call, HTTP_OK,
            json_pack("{si sO}", "members", (int)contest->roster.count, "emptied", emptied));
    else
        routes_refuse(call, HTTP_BAD_REQUEST, "%s", err.text);
}
