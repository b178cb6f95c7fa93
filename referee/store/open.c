/*
 * Opening a results file, and its transactions.
 *
 * It keeps SQLite's rollback journal rather than a write-ahead log: the results are then always in
 * the one file, and it works on the network folders of a cluster.
 */
#include "referee/store/sql.h"

#include "common/base/files.h"
#include "referee/store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Just past the bytes that SQLite itself locks. */
    WRITER_LOCK_OFFSET = (1 << 30) + 4096,
    BUSY_PATIENCE_MS = 120 * 1000,
};

/* For its owner alone, because it holds the secret seed and the students' tracebacks. */
static bool lock_out_writers(struct store *store, struct error *err)
{
    store->writer_lock = open(store->path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (store->writer_lock < 0)
        return error_from_errno(err, ERROR_INPUT, "cannot write %s", store->path);
    struct flock lock = {.l_type = F_WRLCK, .l_start = WRITER_LOCK_OFFSET, .l_len = 1};
    if (fcntl(store->writer_lock, F_OFD_SETLK, &lock) == 0)
        return true;
    if (errno != EAGAIN && errno != EACCES)
        return error_from_errno(err, ERROR_SYSTEM, "cannot lock %s", store->path);
    return error_set(err, ERROR_INPUT,
                     "another referee is writing %s; let it finish, or name another file",
                     store->path);
}

static bool open_database(struct store *store, const char *path, enum store_mode mode,
                          struct error *err)
{
    if (path && mode == STORE_READ && access(path, R_OK) != 0)
        return error_from_errno(err, ERROR_INPUT, "cannot read %s", path);
    if (path && path_is_folder(path))
        return error_set(err, ERROR_INPUT, "%s is a folder; name a results file", path);
    if (path && mode == STORE_WRITE && !lock_out_writers(store, err))
        return false;

    /* A reader writes too if it may, to roll back what a killed writer left half done. */
    AUTO_FREE char *name =
        !path ? alloc_text(":memory:") : path_join(path[0] == '/' ? "/" : ".", path);
    int status =
        sqlite3_open_v2(name, &store->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (status != SQLITE_OK)
        return sql_fail(store, err);
    sqlite3_busy_timeout(store->database, BUSY_PATIENCE_MS);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return true;
}

/* SQLite takes a file that is shorter than its header for an empty database. */
static bool is_unused(const struct store *store, int64_t application, int64_t tables)
{
    return application == 0 && tables == 0 &&
           (store->writer_lock < 0 || lseek(store->writer_lock, 0, SEEK_END) == 0);
}

/* SQLite notices a missing page, but reads what is missing of the last one as zeros. */
static bool check_length(struct store *store, struct error *err)
{
    int64_t pages;
    int64_t page_bytes;
    struct stat status;
    if (!sql_get_integer(store, "PRAGMA page_count", &pages, err) ||
        !sql_get_integer(store, "PRAGMA page_size", &page_bytes, err))
        return false;
    bool is_cut = stat(sqlite3_db_filename(store->database, "main"), &status) == 0 &&
                  status.st_size < pages * page_bytes;
    return !is_cut || sql_refuse_damaged(store, err);
}

static bool check_schema(struct store *store, enum store_mode mode, struct error *err)
{
    int64_t tables;
    int64_t application;
    int64_t version;
    if (!sql_get_integer(store, "SELECT count(*) FROM sqlite_master", &tables, err) ||
        !sql_get_integer(store, "PRAGMA application_id", &application, err) ||
        !sql_get_integer(store, "PRAGMA user_version", &version, err))
        return false;
    if (mode == STORE_WRITE && is_unused(store, application, tables))
        return store_begin(store, err) && store_end(store, true, err);
    if (application != SCHEMA_APPLICATION_ID)
        return error_set(err, ERROR_INPUT, "%s is not a results file of referee; name another",
                         store->path);
    if (version > schema_version())
        return error_set(err, ERROR_INPUT, "%s has schema version %lld; use a newer referee",
                         store->path, (long long)version);
    return check_length(store, err);
}

struct store *store_open(const char *path, enum store_mode mode, struct error *err)
{
    /* A file size limit is then one more kind of full disk. */
    signal(SIGXFSZ, SIG_IGN);
    struct store *store = alloc_zeroed(1, sizeof *store);
    store->path = alloc_text(path ? path : "the results in memory");
    store->writer_lock = -1;
    if (open_database(store, path, mode, err) && check_schema(store, mode, err))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < SQL_MOST_STATEMENTS; i++)
        sqlite3_finalize(store->prepared[i].statement);
    sqlite3_close(store->database);
    /* Last, because closing any descriptor of a file drops the locks that SQLite holds on it. */
    if (store->writer_lock >= 0)
        close(store->writer_lock);
    free(store->path);
    free(store);
}

const char *store_path(const struct store *store)
{
    return store->path;
}

bool store_begin(struct store *store, struct error *err)
{
    return sql_execute(store, "BEGIN IMMEDIATE", err) &&
           (schema_migrate(store, err) || store_end(store, false, err));
}

bool store_end(struct store *store, bool succeeded, struct error *err)
{
    if (succeeded && sql_execute(store, "COMMIT", err))
        return true;
    sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
