#include "referee/store/schema.h"

#include "referee/store/sql.h"

#include <inttypes.h>

/* Item N takes a file from version N to N + 1. Add to the end, and never change a released one. */
// clang-format off
static const char *const migrations[] = {
    "CREATE TABLE terms (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE entries ("
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL, hash TEXT NOT NULL, bot TEXT NOT NULL,"
    "  problem TEXT, is_current INTEGER NOT NULL, UNIQUE (name, hash));"
    "CREATE TABLE matches ("
    "  number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL,"
    "  reason TEXT NOT NULL, dice_group INTEGER NOT NULL, counts INTEGER NOT NULL);"
    "CREATE TABLE seats ("
    "  match INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL,"
    "  entry INTEGER NOT NULL REFERENCES entries, rank INTEGER NOT NULL, verdict TEXT NOT NULL,"
    "  score_thousandths INTEGER NOT NULL, PRIMARY KEY (match, seat)) WITHOUT ROWID;"
    "CREATE TABLE records (match INTEGER PRIMARY KEY REFERENCES matches, record TEXT NOT NULL);"
    "CREATE TABLE findings (key TEXT PRIMARY KEY, name TEXT NOT NULL, findings TEXT NOT NULL);"
    "CREATE TABLE logs ("
    "  match INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL, log BLOB NOT NULL,"
    "  PRIMARY KEY (match, seat));",

    "CREATE TABLE replaced (id TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;",

    "CREATE TABLE files (hash TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL);"
    "CREATE TABLE submissions ("
    "  number INTEGER PRIMARY KEY, team TEXT NOT NULL, member TEXT NOT NULL, time INTEGER NOT NULL,"
    "  name TEXT NOT NULL, hash TEXT NOT NULL REFERENCES files (hash), size INTEGER NOT NULL,"
    "  choice TEXT, state TEXT NOT NULL DEFAULT 'checking', entry INTEGER REFERENCES entries,"
    "  problem TEXT, bots TEXT NOT NULL DEFAULT '[]', findings TEXT NOT NULL DEFAULT '[]');"
    "CREATE INDEX submissions_by_team ON submissions (team);"
    "CREATE TABLE teams (name TEXT PRIMARY KEY, members TEXT NOT NULL);"
    "CREATE TABLE ladder ("
    "  match INTEGER PRIMARY KEY REFERENCES matches, digest INTEGER NOT NULL,"
    "  is_repeat INTEGER NOT NULL);"
    "CREATE INDEX ladder_by_digest ON ladder (digest);"
    "CREATE TABLE ratings ("
    "  team TEXT NOT NULL, time INTEGER NOT NULL, standing TEXT NOT NULL,"
    "  PRIMARY KEY (team, time)) WITHOUT ROWID;",
};
// clang-format on

int64_t schema_version(void)
{
    return COUNT_OF(migrations);
}

bool schema_migrate(struct store *store, struct error *err)
{
    int64_t version;
    bool migrated = sql_get_integer(store, "PRAGMA user_version", &version, err) &&
                    (version >= 0 || sql_refuse_damaged(store, err));
    for (; migrated && version < schema_version(); version++) {
        AUTO_FREE char *step =
            alloc_printf("%s PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
                         migrations[version], SCHEMA_APPLICATION_ID, version + 1);
        migrated = sql_execute(store, step, err);
    }
    return migrated;
}
