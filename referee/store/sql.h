/* What the files of this folder share: statements that are prepared once, and their errors. */
#pragma once

#include "referee/store/store.h"

#include <sqlite3.h>

enum {
    SQL_MOST_STATEMENTS = 64,
};

struct store {
    sqlite3 *database;
    char *path;
    int writer_lock;
    struct {
        const char *text;
        sqlite3_stmt *statement;
    } prepared[SQL_MOST_STATEMENTS];
};

/* One run of a statement. A failure sticks, and is reported by query_end. */
struct query {
    struct store *store;
    sqlite3_stmt *statement;
    int bound;
    int status;
};

/* `text` is a literal: its address is the key under which its statement is kept. */
struct query query_begin(struct store *store, const char *text);
/* Each binds the next parameter. The value must outlive the query. */
void query_bind_text(struct query *query, const char *text);
void query_bind_span(struct query *query, struct span text);
void query_bind_blob(struct query *query, struct span bytes);
void query_bind_integer(struct query *query, int64_t number);

/* True while there is another row. */
bool query_next(struct query *query);
const char *query_text(const struct query *query, int column);
struct span query_span(const struct query *query, int column);
int64_t query_integer(const struct query *query, int column);
bool query_end(struct query *query, struct error *err);
/* Appends each row's first column, which is JSON, as the next value; and ends the query. */
bool query_write_json(struct query *query, struct buffer *out, struct error *err);
/* Runs a statement that gives no rows, and ends it. */
bool query_run(struct query *query, struct error *err);

/* Any number of statements without parameters. */
bool sql_execute(struct store *store, const char *text, struct error *err);
/* The first column of the first row. */
bool sql_get_integer(struct store *store, const char *text, int64_t *value, struct error *err);
/* Explains the database's last failure, and returns false. */
bool sql_fail(struct store *store, struct error *err);
bool sql_refuse_damaged(const struct store *store, struct error *err);
