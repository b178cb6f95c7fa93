#include "referee/server/roster.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/house.h"

#include <stdlib.h>

enum {
    NAME_COLUMN,
    PASSWORD_COLUMN,
    TEAM_COLUMN,
    ROLE_COLUMN,
};

static void digest_password(const char *password, char hexadecimal[static DIGEST_TEXT_SIZE])
{
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, password);
    digest_end(&digest, hexadecimal);
}

bool roster_check_name(const char *name, struct error *err)
{
    if (!name_check(name, err))
        return false;
    char *folded = text_fold_case(name + strspn(name, " "));
    bool is_reserved = text_starts_with(folded, HOUSE_PREFIX) || text_starts_with(folded, "house/");
    free(folded);
    return !is_reserved ||
           error_set(
               err, ERROR_INPUT,
               "a name that begins with \"house:\" or \"house/\" is a house bot's; choose another");
}

static bool add_member(struct roster *roster, const struct csv_row *row, struct error *err)
{
    const char *name = csv_without_guard(row->cells[NAME_COLUMN]);
    if (!roster_check_name(name, err))
        return false;
    if (!*row->cells[PASSWORD_COLUMN])
        return error_set(err, ERROR_INPUT, "it has no password; `referee passwords` makes them");
    if (roster_find(roster, name))
        return error_set(err, ERROR_INPUT, "%s is on an earlier line too; keep one of them", name);
    struct roster_member *member = &roster->members[roster->count++];
    member->name = alloc_text(name);
    member->folded_name = text_fold_case(name);
    member->team = alloc_text(csv_without_guard(row->cells[TEAM_COLUMN]));
    member->role = alloc_text(row->cells[ROLE_COLUMN]);
    digest_password(csv_without_guard(row->cells[PASSWORD_COLUMN]), member->password_digest);
    return true;
}

bool roster_read(const char *path, struct roster *roster, struct error *err)
{
    static const struct csv_column columns[] = {
        [NAME_COLUMN] = {ROSTER_NAME_TITLES, CSV_REQUIRED},
        [PASSWORD_COLUMN] = {"password", CSV_REQUIRED},
        [TEAM_COLUMN] = {ROSTER_TEAM_TITLES, CSV_OPTIONAL},
        [ROLE_COLUMN] = {"role", CSV_OPTIONAL},
        {0},
    };
    struct csv_table table;
    bool read = csv_read_file(path, columns, &table, err);
    if (read && table.count == 0)
        read = error_set(err, ERROR_INPUT, "%s has %zu names; a roster has 1 to %d", path,
                         table.count, CSV_MAX_ROWS);
    roster->members = alloc_zeroed(table.count, sizeof *roster->members);
    for (size_t i = 0; read && i < table.count; i++)
        read = add_member(roster, &table.rows[i], err) ||
               error_prefix(err, "%s: line %u", path, table.rows[i].line);
    csv_table_free(&table);
    return read;
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->members[i].name);
        free(roster->members[i].folded_name);
        free(roster->members[i].team);
        free(roster->members[i].role);
    }
    free(roster->members);
    *roster = (struct roster){0};
}

const struct roster_member *roster_find(const struct roster *roster, const char *name)
{
    char *folded = text_fold_case(name);
    const struct roster_member *found = NULL;
    for (size_t i = 0; i < roster->count && !found; i++) {
        if (strcmp(roster->members[i].folded_name, folded) == 0)
            found = &roster->members[i];
    }
    free(folded);
    return found;
}

bool roster_is_password(const struct roster_member *member, const char *guess)
{
    static const char nobodys[DIGEST_TEXT_SIZE];
    char digest[DIGEST_TEXT_SIZE];
    digest_password(guess ? guess : "", digest);
    return sodium_memcmp(digest, member ? member->password_digest : nobodys, sizeof digest) == 0;
}
