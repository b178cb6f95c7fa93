/* What a viewer is shown. All that needs the results file is answered off the loop. */
#include "referee/contest/internal.h"

#include "common/base/writer.h"
#include "protocol/fields.h"
#include "referee/match/audience.h"
#include "referee/web/results_api.h"

void views_get_contest(struct contest *contest, const struct account *account,
                       struct http_call *call, const char *subject)
{
    (void)subject;
    const struct game *game = contest->run.game;
    const struct entrants *entrants = &contest->run.entrants;
    json_t *house_bots = json_array();
    for (unsigned i = 0; i < entrants->count; i++) {
        if (entrants->items[i].is_opponent)
            json_array_append_new(house_bots, json_string(entrants->items[i].name));
    }
    json_t *limits =
        json_pack("{si si si si si}", "upload_bytes", UPLOAD_MOST_BYTES, "uploads_per_hour",
                  UPLOADS_PER_HOUR, "uploads_waiting", TEAM_MOST_WAITING, "team_bytes",
                  TEAM_MOST_BYTES, "requests_per_hour", REQUESTS_PER_HOUR);
    int64_t closes = contest->closes;
    routes_answer(call, HTTP_OK,
                  json_pack("{ss ss so? sb sb sI so so so}", "game", game->name, "title",
                            game->title, "closes", closes ? json_integer(closes) : NULL, "closed",
                            contest_is_closed(contest), "paused", contest->is_paused, "now",
                            (json_int_t)contest_now(), "limits", limits, "house_bots", house_bots,
                            "you", account_describe(account)));
}

/* A question as the other thread gets it. */
struct question {
    struct store *store;
    json_t *all;
    const char *subject;
    const char *team; /* the viewer's; empty for none, and NULL for staff, who see every team */
};

static void question_free(struct question *question)
{
    json_decref(question->all);
}

static void ask(struct contest *contest, const struct job_kind *kind, const struct account *account,
                struct http_call *call, const char *subject)
{
    const char *team = account->is_staff ? NULL : account->team ? account->team->name : "";
    json_auto_t *all = json_pack("{ss ss? sb}", "subject", subject, "team", team, "is_open",
                                 games_are_open(contest, subject));
    AUTO_FREE char *text = json_dumps(all, 0);
    if (text)
        work_queue_add(&contest->view_queue, kind, call, text, (struct paging){0});
    else
        routes_refuse(call, HTTP_NOT_FOUND, "there is nothing at that path");
}

static struct question read_question(const struct contest *contest, struct work_job *job)
{
    json_t *all = json_loads(job->subject, 0, NULL);
    return (struct question){results_api_store(contest->view_results, &job->error), all,
                             fields_text(all, "subject"), fields_text(all, "team")};
}

static enum job_outcome refuse(struct work_job *job, const char *what)
{
    error_set(&job->error, ERROR_INPUT, "there is no such %s", what);
    return JOB_NOT_FOUND;
}

static void prepare_team(void *contest, struct work_job *job)
{
    const struct team *team = teams_find(contest, job->subject);
    writer_begin_object(&job->answer);
    writer_string_field(&job->answer, "team", team->name);
    writer_key(&job->answer, "members");
    writer_json(&job->answer, team->members);
    writer_key(&job->answer, "standing");
    writer_json(&job->answer, team->standing ? team->standing : json_null());
    writer_bool_field(&job->answer, "games_asked", team->has_asked_for_games);
}

static enum job_outcome answer_team(void *context, struct work_job *job)
{
    const struct contest *contest = context;
    struct store *store = results_api_store(contest->view_results, &job->error);
    struct buffer *out = &job->answer;
    writer_key(out, "submissions");
    writer_begin_array(out);
    if (!store || !store_write_submissions(store, job->subject, out, &job->error))
        return JOB_FAILED;
    writer_end_array(out);
    writer_key(out, "history");
    writer_begin_array(out);
    if (!store_write_ratings(store, job->subject, out, &job->error))
        return JOB_FAILED;
    writer_end_array(out);
    writer_end_object(out);
    return JOB_ANSWERED;
}

void views_get_team(struct contest *contest, const struct account *account, struct http_call *call,
                    const char *subject)
{
    (void)subject;
    static const struct job_kind kind = {prepare_team, answer_team};
    work_queue_add(&contest->view_queue, &kind, call, account->team->name, (struct paging){0});
}

static enum job_outcome answer_submission(void *contest, struct work_job *job)
{
    AUTO(question) question = read_question(contest, job);
    if (!question.store || !store_write_submission(question.store, routes_number(question.subject),
                                                   question.team, &job->answer, &job->error))
        return JOB_FAILED;
    return job->answer.length > 0 ? JOB_ANSWERED : refuse(job, "submission of your team");
}

void views_get_submission(struct contest *contest, const struct account *account,
                          struct http_call *call, const char *number)
{
    static const struct job_kind kind = {.work = answer_submission};
    ask(contest, &kind, account, call, number);
}

static bool append_piece(void *out, struct span piece)
{
    buffer_append(out, piece.bytes, piece.length);
    return true;
}

static enum job_outcome answer_file(void *contest, struct work_job *job)
{
    enum job_outcome outcome = answer_submission(contest, job);
    if (outcome != JOB_ANSWERED)
        return outcome;
    AUTO(question) question = read_question(contest, job);
    json_auto_t *submission = json_loads(buffer_text(&job->answer), 0, NULL);
    const char *name = fields_text(submission, "file");
    job->download = alloc_text(name ? name : "submission");
    job->answer.length = 0;
    return store_read_submission(question.store, routes_number(question.subject), append_piece,
                                 &job->answer, &job->error)
               ? JOB_ANSWERED
               : JOB_FAILED;
}

void views_get_file(struct contest *contest, const struct account *account, struct http_call *call,
                    const char *number)
{
    static const struct job_kind kind = {.work = answer_file};
    ask(contest, &kind, account, call, number);
}

/* A match, and what the viewer may see of it. */
struct seen_match {
    json_t *record;
    struct result result;
    struct audience audience;
};

static void seen_match_free(struct seen_match *match)
{
    json_decref(match->record);
}

static enum job_outcome read_match(const struct question *question, struct work_job *job,
                                   struct seen_match *match)
{
    int64_t number;
    AUTO(buffer) text = {0};
    if (!question->store ||
        !store_get_number(question->store, question->subject, &number, &job->error))
        return JOB_FAILED;
    if (number == 0)
        return refuse(job, "finished match");
    if (!store_get_numbered(question->store, number, &text, &job->error))
        return JOB_FAILED;
    match->record = json_loads(buffer_text(&text), 0, NULL);
    if (!result_read(json_object_get(match->record, "result"), &match->result, &job->error))
        return JOB_FAILED;
    match->audience.is_staff = !question->team;
    match->audience.are_seeds_public = json_is_false(json_object_get(question->all, "is_open"));
    for (unsigned seat = 0; seat < match->result.players; seat++) {
        if (!question->team || strcmp(question->team, match->result.seats[seat].name) == 0)
            match->audience.own_seats |= 1U << seat;
    }
    return JOB_ANSWERED;
}

static enum job_outcome answer_record(void *contest, struct work_job *job)
{
    AUTO(question) question = read_question(contest, job);
    AUTO(seen_match) match = {0};
    enum job_outcome outcome = read_match(&question, job, &match);
    if (outcome == JOB_ANSWERED &&
        !audience_write_record(match.audience, match.record, &job->answer, &job->error))
        return JOB_FAILED;
    return outcome;
}

void views_get_record(struct contest *contest, const struct account *account,
                      struct http_call *call, const char *id)
{
    static const struct job_kind kind = {.work = answer_record};
    ask(contest, &kind, account, call, id);
}

static enum job_outcome answer_logs(void *contest, struct work_job *job)
{
    AUTO(question) question = read_question(contest, job);
    AUTO(seen_match) match = {0};
    enum job_outcome outcome = read_match(&question, job, &match);
    if (outcome != JOB_ANSWERED)
        return outcome;
    if (match.audience.own_seats == 0)
        return refuse(job, "match of your team");
    struct buffer *out = &job->answer;
    writer_begin_object(out);
    writer_string_field(out, "match", question.subject);
    writer_key(out, "seats");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < match.result.players; seat++) {
        const struct seat_result *own = &match.result.seats[seat];
        AUTO(buffer) log = {0};
        if (!(match.audience.own_seats >> seat & 1))
            continue;
        if (!store_get_log(question.store, question.subject, seat, &log, &job->error))
            return JOB_FAILED;
        writer_begin_object(out);
        writer_integer_field(out, "seat", seat);
        writer_string_field(out, "name", own->name);
        writer_string_field(out, "verdict", verdict_name(own->verdict));
        writer_string_field(out, "cause", own->detail);
        writer_key(out, "log");
        writer_string_part(out, buffer_text(&log), log.length);
        writer_end_object(out);
    }
    writer_end_array(out);
    writer_end_object(out);
    return JOB_ANSWERED;
}

void views_get_logs(struct contest *contest, const struct account *account, struct http_call *call,
                    const char *id)
{
    static const struct job_kind kind = {.work = answer_logs};
    ask(contest, &kind, account, call, id);
}
