#include "referee/store/browse.h"

#include "referee/store/sql.h"

#include <inttypes.h>

void store_set_patience(struct store *store, int ms)
{
    sqlite3_busy_timeout(store->database, ms);
}

bool store_get_revision(struct store *store, int64_t *revision, struct error *err)
{
    return sql_get_integer(store, "PRAGMA data_version", revision, err);
}

bool store_get_last_number(struct store *store, int64_t *last, struct error *err)
{
    return sql_get_integer(store, "SELECT coalesce(max(number), 0) FROM matches", last, err);
}

bool store_find_counting(struct store *store, const char *game, int64_t *number, int64_t last,
                         struct error *err)
{
    struct query query =
        query_begin(store, "SELECT number FROM matches WHERE number BETWEEN ? AND ? "
                           "AND counts AND game = ? ORDER BY number LIMIT 1");
    query_bind_integer(&query, *number);
    query_bind_integer(&query, last);
    query_bind_text(&query, game);
    int64_t found = query_next(&query) ? query_integer(&query, 0) : last + 1;
    if (!query_end(&query, err))
        return false;
    *number = found;
    return true;
}

bool store_get_numbered(struct store *store, int64_t number, struct buffer *record,
                        struct error *err)
{
    struct query query = query_begin(store, "SELECT record FROM records WHERE match = ?");
    query_bind_integer(&query, number);
    bool is_found = query_next(&query);
    if (is_found) {
        struct span text = query_span(&query, 0);
        buffer_append(record, text.bytes, text.length);
    }
    return query_end(&query, err) &&
           (is_found || error_set(err, ERROR_INPUT, "%s is damaged: it lacks match number %" PRId64,
                                  store->path, number));
}

bool store_get_status(struct store *store, int64_t number, enum stored_status *status,
                      struct error *err)
{
    /* A reader does not migrate, and version 1 has no table `replaced`. */
    int64_t version;
    if (!sql_get_integer(store, "PRAGMA user_version", &version, err))
        return false;
    struct query query =
        query_begin(store, version < 2 ? "SELECT counts, 0 FROM matches WHERE number = ?"
                                       : "SELECT counts, replaced.reason IS 'void' FROM matches "
                                         "LEFT JOIN replaced USING (id) WHERE number = ?");
    query_bind_integer(&query, number);
    if (!query_next(&query))
        *status = STORED_NOWHERE;
    else if (query_integer(&query, 1))
        *status = STORED_VOIDED;
    else
        *status = query_integer(&query, 0) ? STORED_COUNTING : STORED_UNCOUNTED;
    return query_end(&query, err);
}

bool store_get_number(struct store *store, const char *match, int64_t *number, struct error *err)
{
    struct query query = query_begin(store, "SELECT number FROM matches WHERE id = ?");
    query_bind_text(&query, match);
    *number = query_next(&query) ? query_integer(&query, 0) : 0;
    return query_end(&query, err);
}
