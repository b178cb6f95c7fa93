/* A store's terms, notes and entries. */
#include "referee/store/sql.h"

#include <stdlib.h>

static bool get_value(struct query query, const char *name, char **value, struct error *err)
{
    query_bind_text(&query, name);
    *value = query_next(&query) ? alloc_text(query_text(&query, 0)) : NULL;
    return query_end(&query, err);
}

static bool put_value(struct query query, const char *name, const char *value, struct error *err)
{
    query_bind_text(&query, name);
    query_bind_text(&query, value);
    return query_run(&query, err);
}

bool store_get_term(struct store *store, const char *name, char **value, struct error *err)
{
    return get_value(query_begin(store, "SELECT value FROM terms WHERE name = ?"), name, value,
                     err);
}

bool store_require_term(struct store *store, const char *name, const char *value, struct error *err)
{
    AUTO_FREE char *stored = NULL;
    if (!store_get_term(store, name, &stored, err))
        return false;
    if (!stored)
        return put_value(query_begin(store, "INSERT INTO terms VALUES (?, ?)"), name, value, err);

    if (strcmp(stored, value) == 0)
        return true;
    if (strcmp(name, "seed") == 0)
        return error_set(err, ERROR_INPUT, "%s has another seed", store->path);
    return error_set(err, ERROR_INPUT, "%s has %s: %.600s, not %.600s", store->path, name, stored,
                     value);
}

bool store_get_note(struct store *store, const char *name, char **value, struct error *err)
{
    return get_value(query_begin(store, "SELECT value FROM notes WHERE name = ?"), name, value,
                     err);
}

bool store_set_note(struct store *store, const char *name, const char *value, struct error *err)
{
    return put_value(query_begin(store, "REPLACE INTO notes VALUES (?, ?)"), name, value, err);
}

bool store_get_count(struct store *store, const char *name, int64_t *count, struct error *err)
{
    AUTO_FREE char *text = NULL;
    bool read = store_get_note(store, name, &text, err);
    *count = text ? strtoll(text, NULL, 10) : 0;
    return read;
}

bool store_set_count(struct store *store, const char *name, int64_t count, struct error *err)
{
    char text[24];
    snprintf(text, sizeof text, "%lld", (long long)count);
    return store_set_note(store, name, text, err);
}

bool store_retire_entries(struct store *store, struct error *err)
{
    return sql_execute(store, "UPDATE entries SET is_current = 0", err);
}

bool store_restore_entry(struct store *store, uint32_t id, struct error *err)
{
    struct query query = query_begin(store, "UPDATE entries SET is_current = 1 WHERE id = ?");
    query_bind_integer(&query, id);
    return query_run(&query, err);
}

bool store_put_entry(struct store *store, struct stored_entry *entry, struct error *err)
{
    struct query query = query_begin(
        store, "INSERT INTO entries (name, hash, bot, problem, is_current) VALUES (?, ?, ?, ?, ?) "
               "ON CONFLICT (name, hash) DO UPDATE SET bot = excluded.bot, "
               "problem = excluded.problem, is_current = excluded.is_current RETURNING id");
    query_bind_text(&query, entry->name);
    query_bind_text(&query, entry->hash);
    query_bind_text(&query, entry->bot);
    query_bind_text(&query, entry->problem);
    query_bind_integer(&query, entry->is_current);
    while (query_next(&query))
        entry->id = (uint32_t)query_integer(&query, 0);
    return query_end(&query, err);
}

bool store_each_entry(struct store *store, void (*visit)(void *, const struct stored_entry *),
                      void *context, struct error *err)
{
    struct query query = query_begin(
        store, "SELECT id, name, hash, bot, problem, is_current FROM entries ORDER BY name, id");
    while (query_next(&query))
        visit(context, &(struct stored_entry){
                           .id = (uint32_t)query_integer(&query, 0),
                           .name = query_text(&query, 1),
                           .hash = query_text(&query, 2),
                           .bot = query_text(&query, 3),
                           .problem = query_text(&query, 4),
                           .is_current = query_integer(&query, 5),
                       });
    return query_end(&query, err);
}
