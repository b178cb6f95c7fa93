#include "referee/store/sql.h"

#include "common/base/writer.h"

#include <assert.h>
#include <errno.h>

bool sql_refuse_damaged(const struct store *store, struct error *err)
{
    return error_set(err, ERROR_INPUT,
                     "%s is damaged or cut off; copy it again, or restore it from a backup",
                     store->path);
}

bool sql_fail(struct store *store, struct error *err)
{
    const char *cause = sqlite3_errmsg(store->database);
    switch (sqlite3_errcode(store->database)) {
    case SQLITE_NOTADB:
        return error_set(err, ERROR_INPUT, "%s is not a results file of referee; name another",
                         store->path);
    case SQLITE_CORRUPT:
        return sql_refuse_damaged(store, err);
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return error_set(err, ERROR_SYSTEM,
                         "cannot write %s (%s); make room, and run the same command again",
                         store->path, cause);
    case SQLITE_CANTOPEN:
        errno = sqlite3_system_errno(store->database);
        if (errno == EMFILE || errno == ENFILE)
            return error_from_errno(err, ERROR_SYSTEM, "cannot open %s", store->path);
        /* fall through */
    case SQLITE_READONLY:
        return error_set(err, ERROR_INPUT, "cannot write %s (%s); check its folder's permissions",
                         store->path, cause);
    default:
        return error_set(err, ERROR_SYSTEM, "%s: %s", store->path, cause);
    }
}

struct query query_begin(struct store *store, const char *text)
{
    size_t slot = 0;
    while (store->prepared[slot].text && store->prepared[slot].text != text)
        slot++;
    assert(slot + 1 < SQL_MOST_STATEMENTS);

    struct query query = {.store = store, .status = SQLITE_OK};
    if (!store->prepared[slot].text)
        query.status =
            sqlite3_prepare_v2(store->database, text, -1, &store->prepared[slot].statement, NULL);
    if (query.status == SQLITE_OK)
        store->prepared[slot].text = text;
    query.statement = store->prepared[slot].statement;
    return query;
}

void query_bind_text(struct query *query, const char *text)
{
    query_bind_span(query, (struct span){text, text ? strlen(text) : 0});
}

void query_bind_span(struct query *query, struct span text)
{
    if (query->status == SQLITE_OK)
        query->status = sqlite3_bind_text64(query->statement, ++query->bound, text.bytes,
                                            text.length, SQLITE_STATIC, SQLITE_UTF8);
}

void query_bind_blob(struct query *query, struct span bytes)
{
    if (query->status == SQLITE_OK)
        query->status = sqlite3_bind_blob64(query->statement, ++query->bound, bytes.bytes,
                                            bytes.length, SQLITE_STATIC);
}

void query_bind_integer(struct query *query, int64_t number)
{
    if (query->status == SQLITE_OK)
        query->status = sqlite3_bind_int64(query->statement, ++query->bound, number);
}

bool query_next(struct query *query)
{
    if (query->status == SQLITE_OK || query->status == SQLITE_ROW)
        query->status = sqlite3_step(query->statement);
    return query->status == SQLITE_ROW;
}

const char *query_text(const struct query *query, int column)
{
    return (const char *)sqlite3_column_text(query->statement, column);
}

struct span query_span(const struct query *query, int column)
{
    const char *bytes = sqlite3_column_blob(query->statement, column);
    return (struct span){bytes, (size_t)sqlite3_column_bytes(query->statement, column)};
}

int64_t query_integer(const struct query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

bool query_end(struct query *query, struct error *err)
{
    bool succeeded =
        query->status == SQLITE_OK || query->status == SQLITE_ROW || query->status == SQLITE_DONE;
    if (!succeeded)
        sql_fail(query->store, err);
    sqlite3_reset(query->statement);
    return succeeded;
}

bool query_write_json(struct query *query, struct buffer *out, struct error *err)
{
    while (query_next(query)) {
        struct span value = query_span(query, 0);
        writer_raw(out, value.bytes, value.length);
    }
    return query_end(query, err);
}

bool query_run(struct query *query, struct error *err)
{
    query_next(query);
    return query_end(query, err);
}

bool sql_execute(struct store *store, const char *text, struct error *err)
{
    return sqlite3_exec(store->database, text, NULL, NULL, NULL) == SQLITE_OK ||
           sql_fail(store, err);
}

bool sql_get_integer(struct store *store, const char *text, int64_t *value, struct error *err)
{
    struct query query = query_begin(store, text);
    *value = query_next(&query) ? query_integer(&query, 0) : 0;
    return query_end(&query, err);
}
