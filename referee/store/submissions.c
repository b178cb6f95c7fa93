#include "referee/store/submissions.h"

#include "referee/store/sql.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 64 * 1024,
};

/* In a query on `submissions AS own`. */
#define IS_PLAYING                                                                         \
    "(state = 'accepted' AND NOT EXISTS (SELECT 1 FROM submissions WHERE team = own.team " \
    "AND number > own.number AND state IN ('accepted', 'withdrawn')) "                     \
    "AND (SELECT members != '[]' FROM teams WHERE name = own.team))"
#define AS_JSON                                                                               \
    "json_patch(json_object('submission', number, 'team', team, 'by', member, 'time', time, " \
    "'file', name, 'bytes', size, 'bot', choice, 'state', state, 'version', entry, "          \
    "'playing', json(iif(" IS_PLAYING ", 'true', 'false')), 'problem', problem, "             \
    "'bots', json(bots)), "                                                                   \
    "(SELECT json_object('games', count(*), "                                                 \
    "'wins', count(*) FILTER (WHERE rank = 1 AND verdict = 'ok'), "                           \
    "'forfeits', count(*) FILTER (WHERE verdict != 'ok')) "                                   \
    "FROM seats JOIN ladder USING (match) WHERE entry = own.entry AND NOT is_repeat))"

static bool open_file(struct store *store, int64_t row, bool to_write, sqlite3_blob **blob,
                      struct error *err)
{
    return sqlite3_blob_open(store->database, "main", "files", "bytes", row, to_write, blob) ==
               SQLITE_OK ||
           sql_fail(store, err);
}

static bool put_file(struct store *store, const struct stored_submission *submission,
                     int descriptor, struct error *err)
{
    struct query query = query_begin(store, "INSERT OR IGNORE INTO files VALUES (?, zeroblob(?))");
    query_bind_text(&query, submission->hash);
    query_bind_integer(&query, submission->size);
    if (!query_run(&query, err))
        return false;
    if (sqlite3_changes(store->database) == 0)
        return true;
    sqlite3_blob *blob;
    bool is_put = open_file(store, sqlite3_last_insert_rowid(store->database), true, &blob, err);
    char piece[PIECE_BYTES];
    for (ssize_t at = 0, length = 0; is_put && at < submission->size; at += length) {
        length = pread(descriptor, piece, sizeof piece, at);
        is_put = (length > 0 || error_from_errno(err, ERROR_SYSTEM, "cannot read an upload")) &&
                 (sqlite3_blob_write(blob, piece, (int)length, (int)at) == SQLITE_OK ||
                  sql_fail(store, err));
    }
    sqlite3_blob_close(blob);
    return is_put;
}

static bool insert(struct query *query, struct stored_submission *submission, struct error *err)
{
    submission->number = 0;
    while (query_next(query))
        submission->number = query_integer(query, 0);
    return query_end(query, err);
}

static struct query begin_insert(struct store *store, const char *text,
                                 const struct stored_submission *submission)
{
    struct query query = query_begin(store, text);
    query_bind_text(&query, submission->team);
    query_bind_text(&query, submission->member);
    query_bind_integer(&query, submission->time);
    query_bind_text(&query, submission->choice);
    return query;
}

#define INSERT "INSERT INTO submissions (team, member, time, choice, name, hash, size) "

bool store_put_submission(struct store *store, struct stored_submission *submission, int descriptor,
                          struct error *err)
{
    if (!put_file(store, submission, descriptor, err))
        return false;
    struct query query =
        begin_insert(store, INSERT "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING number", submission);
    query_bind_text(&query, submission->name);
    query_bind_text(&query, submission->hash);
    query_bind_integer(&query, submission->size);
    return insert(&query, submission, err);
}

bool store_copy_submission(struct store *store, struct stored_submission *submission,
                           int64_t original, struct error *err)
{
    struct query query = begin_insert(
        store,
        INSERT "SELECT ?1, ?2, iif(?3, ?3, time), coalesce(?4, choice), name, hash, size "
               "FROM submissions WHERE number = ?5 AND team = ?1 RETURNING number",
        submission);
    query_bind_integer(&query, original);
    return insert(&query, submission, err);
}

#define SELECT                                                                       \
    "SELECT number, team, member, coalesce((SELECT min(time) FROM submissions "      \
    "WHERE team = own.team AND entry = own.entry), time), name, hash, size, choice " \
    "FROM submissions AS own "

bool store_visit_submission(struct store *store, int64_t number,
                            void (*visit)(void *, const struct stored_submission *), void *context,
                            struct error *err)
{
    struct query query = query_begin(store, number ? SELECT "WHERE number = ?"
                                                   : SELECT "WHERE state = 'checking' ORDER BY 1");
    if (number)
        query_bind_integer(&query, number);
    while (query_next(&query))
        visit(context, &(struct stored_submission){
                           .number = query_integer(&query, 0),
                           .team = query_text(&query, 1),
                           .member = query_text(&query, 2),
                           .time = query_integer(&query, 3),
                           .name = query_text(&query, 4),
                           .hash = query_text(&query, 5),
                           .size = query_integer(&query, 6),
                           .choice = query_text(&query, 7),
                       });
    return query_end(&query, err);
}

bool store_read_submission(struct store *store, int64_t number, bool (*take)(void *, struct span),
                           void *context, struct error *err)
{
    struct query query = query_begin(
        store, "SELECT files.rowid FROM submissions JOIN files USING (hash) WHERE number = ?");
    query_bind_integer(&query, number);
    int64_t row = query_next(&query) ? query_integer(&query, 0) : 0;
    sqlite3_blob *blob = NULL;
    bool is_read = query_end(&query, err) && open_file(store, row, false, &blob, err);
    char piece[PIECE_BYTES];
    for (int at = 0, size = sqlite3_blob_bytes(blob); is_read && at < size; at += PIECE_BYTES) {
        int length = size - at < PIECE_BYTES ? size - at : PIECE_BYTES;
        is_read =
            (sqlite3_blob_read(blob, piece, length, at) == SQLITE_OK || sql_fail(store, err)) &&
            (take(context, (struct span){piece, (size_t)length}) ||
             error_from_errno(err, ERROR_SYSTEM, "cannot copy submission %" PRId64, number));
    }
    sqlite3_blob_close(blob);
    return is_read;
}

bool store_judge_submission(struct store *store, int64_t number,
                            const struct submission_verdict *verdict, struct error *err)
{
    struct query query = query_begin(
        store, "UPDATE submissions SET state = iif(?1, 'accepted', 'rejected'), "
               "entry = nullif(?1, 0), problem = ?2, bots = ?3, findings = ?4 WHERE number = ?5");
    query_bind_integer(&query, verdict->entry);
    query_bind_text(&query, verdict->problem);
    query_bind_text(&query, verdict->bots);
    query_bind_text(&query, verdict->findings);
    query_bind_integer(&query, number);
    return query_run(&query, err);
}

bool store_withdraw_team(struct store *store, const char *team, struct error *err)
{
    struct query query = query_begin(
        store, "UPDATE submissions AS own SET state = 'withdrawn' WHERE team = ? AND " IS_PLAYING);
    query_bind_text(&query, team);
    return query_run(&query, err);
}

bool store_put_team(struct store *store, const char *team, const char *members, struct error *err)
{
    struct query query = query_begin(store, "REPLACE INTO teams VALUES (?, ?)");
    query_bind_text(&query, team);
    query_bind_text(&query, members);
    return query_run(&query, err);
}

bool store_list_teams(struct store *store, struct string_list *teams, struct error *err)
{
    struct query query = query_begin(store, "SELECT name, members FROM teams ORDER BY name");
    while (query_next(&query)) {
        string_list_add(teams, query_text(&query, 0));
        string_list_add(teams, query_text(&query, 1));
    }
    return query_end(&query, err);
}

bool store_find_last_by(struct store *store, const char *members, int64_t *number,
                        struct error *err)
{
    struct query query = query_begin(store, "SELECT max(number) FROM submissions "
                                            "WHERE member IN (SELECT value FROM json_each(?))");
    query_bind_text(&query, members);
    *number = query_next(&query) ? query_integer(&query, 0) : 0;
    return query_end(&query, err);
}

bool store_get_members(struct store *store, const char *team, struct buffer *out, struct error *err)
{
    struct query query = query_begin(store, "SELECT members FROM teams WHERE name = ?");
    query_bind_text(&query, team);
    return query_write_json(&query, out, err);
}

bool store_get_team(struct store *store, const char *team, struct team_summary *summary,
                    struct error *err)
{
    struct query query = query_begin(
        store, "SELECT count(*), "
               "(SELECT sum(size) FROM (SELECT DISTINCT hash, size FROM submissions "
               "WHERE team = ?1)), max(time), max(number) FILTER (WHERE state = 'checking'), "
               "max(number) FILTER (WHERE " IS_PLAYING "), max(entry) FILTER (WHERE " IS_PLAYING
               "), coalesce(max(number) FILTER (WHERE entry), max(number)) "
               "FROM submissions AS own WHERE team = ?1");
    query_bind_text(&query, team);
    if (query_next(&query))
        *summary = (struct team_summary){
            .uploads = query_integer(&query, 0),
            .bytes = query_integer(&query, 1),
            .likeliest = query_integer(&query, 6),
            .last_time = query_integer(&query, 2),
            .last_unchecked = query_integer(&query, 3),
            .playing = query_integer(&query, 4),
            .entry = (uint32_t)query_integer(&query, 5),
        };
    return query_end(&query, err);
}

bool store_write_submission(struct store *store, int64_t number, const char *team,
                            struct buffer *out, struct error *err)
{
    struct query query =
        query_begin(store, "SELECT json_insert(" AS_JSON ", '$.findings', json(findings)) "
                           "FROM submissions AS own WHERE number = ? AND team = coalesce(?, team)");
    query_bind_integer(&query, number);
    query_bind_text(&query, team);
    return query_write_json(&query, out, err);
}

bool store_write_submissions(struct store *store, const char *team, struct buffer *out,
                             struct error *err)
{
    struct query query = query_begin(store, "SELECT " AS_JSON " FROM submissions AS own "
                                            "WHERE team = ? ORDER BY number DESC LIMIT 200");
    query_bind_text(&query, team);
    return query_write_json(&query, out, err);
}
