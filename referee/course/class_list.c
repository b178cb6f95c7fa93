#include "referee/course/class_list.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/entry.h"

#include <stdlib.h>

enum column {
    FILE_COLUMN,
    ID_COLUMN,
    NAME_COLUMN,
    TEAM_COLUMN,
    PACKAGE_COLUMN,
    EXCLUDE_COLUMN,
};

static const struct csv_column columns[] = {
    [FILE_COLUMN] = {"file|filename|file name|file_name|entry|submission", CSV_OPTIONAL},
    [ID_COLUMN] = {"id", CSV_OPTIONAL},
    [NAME_COLUMN] = {"name|student|student name|student_name|full name", CSV_OPTIONAL},
    [TEAM_COLUMN] = {"team|team name", CSV_OPTIONAL},
    [PACKAGE_COLUMN] = {"package|select|bot", CSV_OPTIONAL},
    [EXCLUDE_COLUMN] = {"exclude|excluded|~exclu|~include|~skip|~omit|~ignore|~withdraw|~dropped",
                        CSV_VITAL},
    {0},
};

static bool read_yes_or_no(const char *cell, bool *value)
{
    static const char *const words[][2] = {
        {"no", "yes"}, {"n", "y"}, {"false", "true"}, {"0", "1"}, {"", "x"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(words); i++) {
        *value = i % 2;
        if (text_equal_ignoring_case(cell, words[i / 2][i % 2]))
            return true;
    }
    return false;
}

const char *student_id_key(const char *id)
{
    while (id[0] == '0' && id[1])
        id++;
    return id;
}

static char *index_key(const char *column, const char *value)
{
    char *folded = text_fold_case(value);
    /* Canvas's anonymous ids differ by letter case. */
    char *key =
        alloc_printf("%s:%s", column, strcmp(column, "id") ? folded : student_id_key(value));
    free(folded);
    return key;
}

static struct class_row *find_row(const struct class_list *list, const char *column,
                                  const char *value)
{
    char *key = index_key(column, value);
    const json_t *place = json_object_get(list->index, key);
    free(key);
    return json_is_integer(place) ? &list->rows[json_integer_value(place)] : NULL;
}

/* Returns the last row before it that has this value, or NULL. */
static struct class_row *index_row(struct class_list *list, const struct class_row *row,
                                   const char *column, const char *value)
{
    if (!*value)
        return NULL;
    struct class_row *earlier = find_row(list, column, value);
    char *key = index_key(column, value);
    json_object_set_new_nocheck(list->index, key, json_integer(row - list->rows));
    free(key);
    return earlier;
}

static bool index_uniquely(struct class_list *list, const struct class_row *row, const char *column,
                           const char *value, struct error *err)
{
    const struct class_row *earlier = index_row(list, row, column, value);
    return !earlier || error_set(err, ERROR_INPUT, "%.200s is on line %u too; keep one of them",
                                 value, earlier->line);
}

static void join_team(struct class_list *list, struct class_row *row)
{
    struct class_row *partner = index_row(list, row, "team", row->team);
    row->first_in_team = partner ? partner->first_in_team : row;
    if (partner) {
        partner->next_in_team = row;
        return;
    }
    char *letters = text_fold_letters(row->team);
    if (index_row(list, row, "group", letters))
        index_row(list, row, "groups", letters);
    free(letters);
}

static bool read_row(struct class_list *list, size_t index, struct error *err)
{
    char *const *cells = list->table.rows[index].cells;
    struct class_row *row = &list->rows[index];
    *row = (struct class_row){
        .line = list->table.rows[index].line,
        .file = csv_without_guard(cells[FILE_COLUMN]),
        .id = csv_without_guard(cells[ID_COLUMN]),
        .email = "",
        .name = csv_without_guard(cells[NAME_COLUMN]),
        .team = csv_without_guard(cells[TEAM_COLUMN]),
        .package = cells[PACKAGE_COLUMN],
    };
    if (!read_yes_or_no(cells[EXCLUDE_COLUMN], &row->is_excluded))
        return error_set(err, ERROR_INPUT, "exclude is \"%.40s\"; write yes, or leave it empty",
                         cells[EXCLUDE_COLUMN]);
    struct class_row *namesake = index_row(list, row, "name", row->name);
    if (namesake)
        namesake->has_namesake = row->has_namesake = true;
    if (*row->team)
        join_team(list, row);
    index_row(list, row, "email", row->email);
    return index_uniquely(list, row, "file", row->file, err) &&
           index_uniquely(list, row, "id", row->id, err) &&
           (!*row->name || name_check(row->name, err));
}

bool class_list_read(const char *path, struct class_list *list, struct error *err)
{
    if (!csv_read_file(path, columns, &list->table, err))
        return false;
    list->rows = alloc_zeroed(list->table.count, sizeof *list->rows);
    list->index = json_object();
    bool names_anybody = list->table.count == 0;
    for (size_t i = 0; i < list->table.count; i++) {
        if (!read_row(list, i, err))
            return error_prefix(err, "%s: line %u", path, list->table.rows[i].line);
        names_anybody |= *list->rows[i].file || *list->rows[i].id || *list->rows[i].email;
    }
    return names_anybody ||
           error_set(err, ERROR_INPUT, "%s names no entry; give it a column `file` or `id`", path);
}

struct class_row *class_list_find_file(const struct class_list *list, const char *path)
{
    char *file = path_last_part(path);
    char *stem = entry_stem(path);
    struct class_row *row = find_row(list, "file", file);
    row = row ? row : find_row(list, "file", stem);
    row = row ? row : find_row(list, "id", stem);
    free(stem);
    free(file);
    return row;
}

struct class_row *class_list_find_student(const struct class_list *list, const char *id,
                                          const char *email)
{
    struct class_row *row = find_row(list, "id", id);
    return row ? row : find_row(list, "email", email);
}

struct class_row *class_list_find_group(const struct class_list *list, const char *name)
{
    char *letters = text_fold_letters(name);
    struct class_row *row = find_row(list, "team", name);
    if (!row && !find_row(list, "groups", letters))
        row = find_row(list, "group", letters);
    free(letters);
    return row ? row->first_in_team : NULL;
}

void class_list_warn_of_unclaimed(const struct class_list *list, const char *path)
{
    for (size_t i = 0; i < list->table.count; i++) {
        const struct class_row *row = &list->rows[i];
        if (!row->is_claimed && !row->is_excluded)
            error_warn("%s: line %u: %s has no entry %s \"%s\"", path, row->line,
                       *row->name ? row->name : "this row", *row->file ? "called" : "with the id",
                       *row->file ? row->file : row->id);
    }
}

void class_list_free(struct class_list *list)
{
    json_decref(list->index);
    csv_table_free(&list->table);
    free(list->rows);
    *list = (struct class_list){0};
}
