/* An upload, from its headers to the answer that it is safe in the results file. */
#include "referee/contest/internal.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <fcntl.h>
#include <unistd.h>

#define NO_ROOM "the referee could not store it, and its disk may be full; tell staff"

enum {
    MOST_NAME_BYTES = 200,
    MOST_CHOICE_BYTES = 1000,
    /* An upload has the time at which it began, unless it took longer than this. */
    GRACE_SECONDS = 60,
};

struct arrival {
    struct change change;
    struct http_receiver receiver;
    struct http_call *call;
    bool is_by_staff;
    struct stored_submission submission;
    struct string_list texts; /* to which that points */
    int64_t original;         /* whose file it hands in again; or 0 */
    int descriptor;           /* of a file without a name; or -1 */
    int64_t room;
    struct digest *digest;
    char hash[DIGEST_TEXT_SIZE];
};

bool contest_is_closed(const struct contest *contest)
{
    return contest->closes && contest_now() > contest->closes;
}

static void free_arrival(struct arrival *arrival)
{
    arrival->change.team->arriving--;
    if (arrival->descriptor >= 0)
        close(arrival->descriptor);
    string_list_free(&arrival->texts);
    free(arrival->digest);
    change_free(&arrival->change);
}

static bool write_arrival(struct change *change, struct store *store, struct error *err)
{
    struct arrival *arrival = CONTAINER_OF(change, struct arrival, change);
    return arrival->original
               ? store_copy_submission(store, &arrival->submission, arrival->original, err)
               : store_put_submission(store, &arrival->submission, arrival->descriptor, err);
}

static bool refuse_for_room(struct arrival *arrival, const char *cause)
{
    AUTO_FREE char *who = alloc_printf("an upload of %s was refused", arrival->submission.team);
    contest_note_failure(arrival->change.contest, who, cause);
    return routes_refuse(arrival->call, HTTP_NO_ROOM, NO_ROOM);
}

static void on_written(struct change *change)
{
    struct arrival *arrival = CONTAINER_OF(change, struct arrival, change);
    int64_t number = arrival->submission.number;
    if (change->job.has_failed) {
        refuse_for_room(arrival, "the results file cannot be written");
    } else if (number == 0) {
        routes_refuse(arrival->call, HTTP_NOT_FOUND, "your team has no such submission");
    } else {
        hourly_now(&change->team->uploads)->count += !arrival->is_by_staff;
        checks_add(change->contest, change->team, number, contest_now());
        routes_answer(arrival->call, HTTP_ACCEPTED,
                      json_pack("{sI}", "submission", (json_int_t)number));
    }
    free_arrival(arrival);
}

static bool check_size(const struct arrival *arrival, int64_t size)
{
    if (size > UPLOAD_MOST_BYTES)
        return routes_refuse(
            arrival->call, HTTP_TOO_LARGE,
            "an upload may have at most %d MB; leave out what the bot does not need",
            UPLOAD_MOST_BYTES >> 20);
    return size <= arrival->room ||
           routes_refuse(arrival->call, HTTP_TOO_LARGE,
                         "your team's uploads would pass its %d MB; staff can still upload for you",
                         TEAM_MOST_BYTES >> 20);
}

static bool write_piece(struct http_receiver *receiver, struct span bytes)
{
    struct arrival *arrival = CONTAINER_OF(receiver, struct arrival, receiver);
    arrival->submission.size += (int64_t)bytes.length;
    digest_add_bytes(arrival->digest, bytes.bytes, bytes.length);
    return check_size(arrival, arrival->submission.size) &&
           (file_write_all(arrival->descriptor, bytes.bytes, bytes.length) ||
            refuse_for_room(arrival, strerror(errno)));
}

static bool check_time(struct arrival *arrival)
{
    const struct contest *contest = arrival->change.contest;
    int64_t *time = &arrival->submission.time;
    if (*time < contest_now() - GRACE_SECONDS)
        *time = contest_now() - GRACE_SECONDS;
    if (contest->run.is_stopped)
        return routes_refuse(arrival->call, HTTP_UNAVAILABLE, "the referee is shutting down");
    return arrival->is_by_staff || !contest->closes || *time <= contest->closes ||
           routes_refuse(arrival->call, HTTP_FORBIDDEN, "the contest has closed");
}

static void on_received(struct http_receiver *receiver, bool is_whole)
{
    struct arrival *arrival = CONTAINER_OF(receiver, struct arrival, receiver);
    if (is_whole && check_time(arrival) &&
        (arrival->submission.size > 0 ||
         routes_refuse(arrival->call, HTTP_BAD_REQUEST,
                       "the file is empty; with curl, send it by --data-binary @FILE"))) {
        digest_end(arrival->digest, arrival->hash);
        change_submit(arrival->change.contest, &arrival->change);
    } else {
        free_arrival(arrival);
    }
}

static bool is_plain_text(const char *text, size_t most_bytes)
{
    AUTO(buffer) printable = {0};
    text_append_printable(&printable, text, strlen(text), TEXT_ONE_LINE);
    return strlen(text) <= most_bytes && strcmp(text, buffer_text(&printable)) == 0;
}

static bool check_request(const struct arrival *arrival)
{
    struct http_call *call = arrival->call;
    const char *name = arrival->submission.name;
    const char *choice = arrival->submission.choice;
    const char *type = http_header(call, "Content-Type");
    if (choice && !is_plain_text(choice, MOST_CHOICE_BYTES))
        return routes_refuse(call, HTTP_BAD_REQUEST, "`bot` names one of the bots in the file");
    if (arrival->original)
        return true;
    if (!name || *name == '.' || !is_plain_text(name, MOST_NAME_BYTES))
        return routes_refuse(call, HTTP_BAD_REQUEST,
                             "give the file's name, as in /api/submissions?file=bot.zip");
    return !(type && text_starts_with(type, "multipart/")) ||
           routes_refuse(call, HTTP_BAD_TYPE, "send the file alone, as curl --data-binary does");
}

static bool check_limits(const struct arrival *arrival)
{
    const struct contest *contest = arrival->change.contest;
    struct team *team = arrival->change.team;
    if (arrival->is_by_staff)
        return true;
    if (checks_count_waiting(contest, team) + team->arriving > TEAM_MOST_WAITING)
        return routes_refuse(arrival->call, HTTP_TOO_MANY,
                             "%d uploads of your team await their check; send this one after that",
                             TEAM_MOST_WAITING);
    /* A team's first always gets in, so that others cannot keep it from a deadline. */
    if (contest->waiting_count >= MOST_WAITING && checks_count_waiting(contest, team) > 0)
        return routes_refuse(arrival->call, HTTP_TOO_MANY,
                             "the queue is full; send this one once your last has been checked");
    return hourly_now(&team->uploads)->count + team->arriving <= UPLOADS_PER_HOUR ||
           routes_refuse_for_an_hour(arrival->call, &team->uploads, "uploads");
}

/* Beside the results file, since the temporary folder may be in memory. */
static bool open_file(struct arrival *arrival)
{
    const char *length = http_header(arrival->call, "Content-Length");
    if (length && !check_size(arrival, strtoll(length, NULL, 10)))
        return false;
    AUTO_FREE char *path = alloc_printf("%s-upload-XXXXXX", arrival->change.contest->path);
    arrival->descriptor = mkostemp(path, O_CLOEXEC);
    if (arrival->descriptor < 0)
        return refuse_for_room(arrival, strerror(errno));
    unlink(path);
    arrival->digest = aligned_alloc(_Alignof(struct digest), sizeof *arrival->digest);
    if (!arrival->digest)
        return refuse_for_room(arrival, strerror(errno));
    digest_begin(arrival->digest);
    return true;
}

/* NULL for no text, or an empty one. */
static const char *keep(struct arrival *arrival, const char *text)
{
    if (!text || !*text)
        return NULL;
    string_list_add(&arrival->texts, text);
    return arrival->texts.items[arrival->texts.count - 1];
}

static const char *without_folders(const char *path)
{
    for (const char *at = path; at && *at; at++)
        path = strchr("/\\", *at) ? at + 1 : path;
    return path;
}

void uploads_post(struct contest *contest, const struct account *account, struct http_call *call,
                  const char *subject)
{
    (void)subject;
    struct team *team = account->team;
    struct arrival *arrival = alloc_zeroed(1, sizeof *arrival);
    *arrival = (struct arrival){
        .change = {write_arrival, on_written, team, .contest = contest, .job.is_tried_once = true},
        .receiver = {write_piece, on_received},
        .call = call,
        .is_by_staff = account->is_staff,
        .original = routes_number(http_query(call, "from")),
        .descriptor = -1,
        .room = TEAM_MOST_BYTES - (account->is_staff ? 0 : team->summary.bytes),
    };
    arrival->submission = (struct stored_submission){
        .team = team->name,
        .member = keep(arrival, account->member->name),
        .time = contest_now(),
        .name = keep(arrival, without_folders(http_query(call, "file"))),
        .hash = arrival->hash,
        .choice = keep(arrival, http_query(call, "bot")),
    };
    team->arriving++;
    if (!check_time(arrival) || !check_request(arrival) || !check_limits(arrival) ||
        !(arrival->original || open_file(arrival))) {
        free_arrival(arrival);
    } else if (arrival->original) {
        /* What staff put back must not make the team late. */
        if (account->is_staff)
            arrival->submission.time = 0;
        change_submit(contest, &arrival->change);
    } else {
        http_receive(call, &arrival->receiver);
    }
}
