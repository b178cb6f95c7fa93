#include "referee/store/merge.h"

#include "common/base/files.h"
#include "referee/store/schema.h"
#include "referee/store/sql.h"

static bool list_pairs(struct query query, struct string_list *pairs, struct error *err)
{
    while (query_next(&query)) {
        string_list_add(pairs, query_text(&query, 0));
        string_list_add(pairs, query_text(&query, 1));
    }
    return query_end(&query, err);
}

/* All that makes a competition what it is: a label and a value in turn, in one order. */
static bool list_identity(struct store *store, struct string_list *pairs, struct error *err)
{
    return list_pairs(
        query_begin(store,
                    "SELECT 'the ' || name, value FROM terms UNION ALL "
                    "SELECT 'the entry ' || name, hash FROM entries WHERE is_current "
                    "AND NOT EXISTS (SELECT 1 FROM terms WHERE name = 'kind' AND value = 'serve') "
                    "UNION ALL SELECT 'the ' || name, value FROM notes "
                    "WHERE name = 'drawn tables' ORDER BY 1"),
        pairs, err);
}

static const char *first_difference(const struct string_list *one, const struct string_list *other)
{
    for (size_t i = 0; i < one->count || i < other->count; i += 2) {
        if (i == one->count || i == other->count)
            return (i == one->count ? other : one)->items[i];
        int order = strcmp(one->items[i], other->items[i]);
        if (order != 0 || strcmp(one->items[i + 1], other->items[i + 1]) != 0)
            return (order <= 0 ? one : other)->items[i];
    }
    return NULL;
}

bool store_check_same_competition(struct store *store, struct store *other, struct error *err)
{
    AUTO(string_list) own = {0};
    AUTO(string_list) others = {0};
    bool is_same = list_identity(store, &own, err) && list_identity(other, &others, err);
    const char *difference = own.count && others.count ? first_difference(&own, &others) : NULL;
    if (is_same && difference)
        is_same =
            error_set(err, ERROR_INPUT, "%s and %s are of different tournaments: they differ in %s",
                      store->path, other->path, difference);
    return is_same;
}

// clang-format off
static const char copying[] =
    "INSERT OR IGNORE INTO main.terms SELECT * FROM other.terms;"
    /* Counts only grow: of rounds, of planned games, and of those that a shard has finished. */
    "INSERT INTO main.notes SELECT * FROM other.notes WHERE true ON CONFLICT (name) DO UPDATE"
    "  SET value = excluded.value WHERE CAST(excluded.value AS INT) > CAST(value AS INT);"
    "INSERT OR IGNORE INTO main.entries (name, hash, bot, problem, is_current)"
    "  SELECT name, hash, bot, problem, is_current FROM other.entries;"
    "CREATE TEMP TABLE fresh AS SELECT number AS theirs, id FROM other.matches"
    "  WHERE id NOT IN (SELECT id FROM main.matches);"
    "INSERT INTO main.matches (id, game, reason, dice_group, counts)"
    "  SELECT o.id, game, reason, dice_group, counts FROM fresh JOIN other.matches o ON number = theirs;"
    "CREATE TEMP VIEW moved AS SELECT theirs, number AS ours FROM fresh JOIN main.matches USING (id);"
    "INSERT INTO main.seats SELECT ours, seat, e.id, rank, verdict, score_thousandths"
    "  FROM moved JOIN other.seats ON match = theirs JOIN other.entries o ON o.id = entry"
    "  JOIN main.entries e ON e.name = o.name AND e.hash = o.hash;"
    "INSERT INTO main.records SELECT ours, record FROM moved JOIN other.records ON match = theirs;"
    "INSERT INTO main.logs SELECT ours, seat, log FROM moved JOIN other.logs ON match = theirs;"
    "INSERT OR IGNORE INTO main.findings SELECT * FROM other.findings;"
    "DROP VIEW moved;"
    "DROP TABLE fresh;";

static const char copying_since_version_2[] =
    "INSERT OR IGNORE INTO main.replaced SELECT * FROM other.replaced;";

static const char uncounting_replaced[] =
    "UPDATE main.matches SET counts = 0 WHERE id IN (SELECT id FROM main.replaced);";
// clang-format on

bool store_merge_from(struct store *store, const char *path, int64_t *duplicates, struct error *err)
{
    AUTO_FREE char *name = path_join(path[0] == '/' ? "/" : ".", path);
    struct query attach = query_begin(store, "ATTACH ? AS other");
    query_bind_text(&attach, name);
    if (!query_run(&attach, err))
        return false;

    /* Not store_begin, which would lock the other file for writing too. */
    int64_t shared = 0;
    int64_t version = 0;
    bool merged =
        sql_execute(store, "BEGIN", err) && schema_migrate(store, err) &&
        sql_get_integer(store, "PRAGMA other.user_version", &version, err) &&
        sql_get_integer(store, "SELECT count(*) FROM other.matches JOIN main.matches USING (id)",
                        &shared, err) &&
        sql_execute(store, copying, err) &&
        (version < 2 || sql_execute(store, copying_since_version_2, err)) &&
        sql_execute(store, uncounting_replaced, err);
    merged = store_end(store, merged, err);
    *duplicates += shared;
    struct error ignored;
    sql_execute(store, "DETACH other", &ignored);
    return merged;
}

bool store_list_notes(struct store *store, const char *prefix, struct string_list *notes,
                      struct error *err)
{
    struct query query =
        query_begin(store, "SELECT name, value FROM notes WHERE instr(name, ?) = 1 ORDER BY name");
    query_bind_text(&query, prefix);
    return list_pairs(query, notes, err);
}

bool store_count_matches(struct store *store, int64_t *counted, struct error *err)
{
    return sql_get_integer(store, "SELECT count(*) FROM matches WHERE counts", counted, err);
}
