#include "referee/course/class_list.h"

#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/entry.h"

#include <stdlib.h>

enum column {
    FILE_COLUMN,
    NAME_COLUMN,
    PACKAGE_COLUMN,
    EXCLUDE_COLUMN,
};

static const struct csv_column columns[] = {
    [FILE_COLUMN] = {"file|filename|file name|file_name|entry|submission", CSV_REQUIRED},
    [NAME_COLUMN] = {"name|student|student name|student_name|team|full name|team name",
                     CSV_OPTIONAL},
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

static bool read_row(struct class_list *list, size_t index, struct error *err)
{
    const struct csv_row *cells = &list->table.rows[index];
    struct class_row *row = &list->rows[index];
    *row = (struct class_row){
        .line = cells->line,
        .file = cells->cells[FILE_COLUMN],
        .folded_file = text_fold_case(cells->cells[FILE_COLUMN]),
        .name = cells->cells[NAME_COLUMN],
        .package = cells->cells[PACKAGE_COLUMN],
    };
    if (!read_yes_or_no(cells->cells[EXCLUDE_COLUMN], &row->is_excluded))
        return error_set(err, ERROR_INPUT, "exclude is \"%.40s\"; write yes, or leave it empty",
                         cells->cells[EXCLUDE_COLUMN]);
    for (size_t i = 0; i < index && *row->file; i++) {
        if (strcmp(list->rows[i].folded_file, row->folded_file) == 0)
            return error_set(err, ERROR_INPUT, "%.200s is on line %u too; keep one of them",
                             row->file, list->rows[i].line);
    }
    return !*row->name || name_check(row->name, err);
}

bool class_list_read(const char *path, struct class_list *list, struct error *err)
{
    if (!csv_read_file(path, columns, &list->table, err))
        return false;
    list->rows = alloc_zeroed(list->table.count, sizeof *list->rows);
    for (size_t i = 0; i < list->table.count; i++) {
        if (!read_row(list, i, err))
            return error_prefix(err, "%s: line %u", path, list->table.rows[i].line);
    }
    return true;
}

static struct class_row *find_row(struct class_list *list, const char *file)
{
    char *folded = text_fold_case(file);
    struct class_row *found = NULL;
    for (size_t i = 0; i < list->table.count && !found; i++) {
        if (strcmp(list->rows[i].folded_file, folded) == 0)
            found = &list->rows[i];
    }
    free(folded);
    return found;
}

struct class_row *class_list_claim(struct class_list *list, const char *path)
{
    char *file = path_last_part(path);
    char *stem = entry_stem(path);
    struct class_row *row = find_row(list, file);
    if (!row)
        row = find_row(list, stem);
    if (row)
        row->is_claimed = true;
    else if (list->table.count > 0)
        error_warn("the class list has no row for %s, so it plays under its own name", file);
    free(stem);
    free(file);
    return row;
}

void class_list_warn_of_unclaimed(const struct class_list *list, const char *path)
{
    for (size_t i = 0; i < list->table.count; i++) {
        const struct class_row *row = &list->rows[i];
        if (!row->is_claimed && !row->is_excluded)
            error_warn("%s: line %u: %s has no entry called \"%s\"", path, row->line,
                       *row->name ? row->name : "this row", row->file);
    }
}

void class_list_free(struct class_list *list)
{
    for (size_t i = 0; list->rows && i < list->table.count; i++)
        free(list->rows[i].folded_file);
    csv_table_free(&list->table);
    free(list->rows);
    list->rows = NULL;
}
