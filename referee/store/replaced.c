#include "referee/store/replaced.h"

#include "referee/store/sql.h"

static bool run_with(struct query query, const char *text, struct error *err)
{
    query_bind_text(&query, text);
    return query_run(&query, err);
}

bool store_replace_entry(struct store *store, const char *name, struct error *err)
{
    return run_with(query_begin(store, "INSERT OR IGNORE INTO replaced SELECT matches.id, 'again' "
                                       "FROM matches JOIN seats ON match = number "
                                       "JOIN entries ON entries.id = entry WHERE name = ?"),
                    name, err) &&
           run_with(query_begin(store, "DELETE FROM findings WHERE name = ?"), name, err);
}

/* The search for text spares the parsing of nearly every record. */
#define UNCONFINED_SEATS                                                                         \
    "FROM records CROSS JOIN matches ON number = match, json_each(record, '$.entries') AS seat " \
    "WHERE NOT instr(record, ?) AND matches.id NOT IN (SELECT id FROM replaced) "                \
    "AND json_extract(seat.value, '$.language') NOT IN ('house', 'remote')"

bool store_replace_unconfined(struct store *store, const char *layers, int64_t *count,
                              struct error *err)
{
    static const char forgetting[] =
        "DELETE FROM findings WHERE name IN "
        "(SELECT json_extract(seat.value, '$.name') " UNCONFINED_SEATS ")";
    static const char replacing[] =
        "INSERT OR IGNORE INTO replaced SELECT matches.id, 'confinement' " UNCONFINED_SEATS;
    bool replaced = run_with(query_begin(store, forgetting), layers, err) &&
                    run_with(query_begin(store, replacing), layers, err);
    *count = sqlite3_changes(store->database);
    return replaced;
}

bool store_replace_crashes(struct store *store, const char *versions, struct error *err)
{
    struct query query = query_begin(
        store, "WITH now AS MATERIALIZED (SELECT value ->> 0 AS hash, value ->> 1 AS version "
               "FROM json_each(?)) "
               "INSERT OR IGNORE INTO replaced SELECT matches.id, 'interpreter' FROM seats "
               "CROSS JOIN entries ON entry = entries.id CROSS JOIN now USING (hash) "
               "JOIN records USING (match) JOIN matches ON number = match WHERE verdict = 'crash' "
               "AND json_extract(record, '$.entries[' || seat || '].interpreter_version') != "
               "now.version");
    return run_with(query, versions, err);
}

bool store_replace_uncounted(struct store *store, struct error *err)
{
    return sql_execute(
        store, "INSERT OR IGNORE INTO replaced SELECT id, 'pairing' FROM matches WHERE NOT counts",
        err);
}

bool store_void_match(struct store *store, const char *match, struct error *err)
{
    return run_with(query_begin(store, "REPLACE INTO replaced VALUES (?, 'void')"), match, err);
}

bool store_list_replaced(struct store *store, struct string_list *ids, struct error *err)
{
    struct query query = query_begin(store, "SELECT id FROM replaced ORDER BY id");
    while (query_next(&query))
        string_list_add(ids, query_text(&query, 0));
    return query_end(&query, err);
}
