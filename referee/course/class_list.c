#include "referee/course/class_list.h"

#include "common/base/csv_header.h"
#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/entry/entry.h"

#include <stdlib.h>

enum {
    MOST_DAYS = 1000,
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
    char *key = alloc_printf("%s:%s", column,
                             !text_ends_with(column, "id") ? folded : student_id_key(value));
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

/* The same for "Ash, Ada" and "Ada Ash". The caller frees it. */
static char *person_key(const char *name)
{
    const char *comma = strchr(name, ',');
    char *turned =
        comma ? alloc_printf("%s%.*s", comma + 1, (int)(comma - name), name) : alloc_text(name);
    char *key = text_fold_letters(turned);
    free(turned);
    return key;
}

struct class_row *class_list_find_person(const struct class_list *list, const char *name)
{
    char *key = person_key(name);
    struct class_row *row = find_row(list, "person", key);
    free(key);
    return row && !row->has_namesake ? row : NULL;
}

static const char *cell(const struct class_row *row, enum class_column column)
{
    const char *listed = row->in_list ? row->in_list->cells[column] : "";
    return *listed || !row->in_gradebook ? listed : row->in_gradebook->cells[column];
}

/* A list that was drafted from Canvas's file names has "ashada" for "Ash, Ada". */
static const char *name_of(const struct class_row *row)
{
    const char *name = cell(row, CLASS_NAME);
    const char *in_full = row->in_gradebook ? row->in_gradebook->cells[CLASS_NAME] : name;
    AUTO_FREE char *letters = text_fold_letters(in_full);
    return strcmp(name, letters) == 0 ? in_full : name;
}

static void index_name(struct class_list *list, struct class_row *row)
{
    AUTO_FREE char *key = person_key(row->name);
    struct class_row *namesake = index_row(list, row, "person", key);
    if (namesake && namesake != row)
        namesake->has_namesake = row->has_namesake = true;
    AUTO_FREE char *listed_key = person_key(row->in_list ? row->in_list->cells[CLASS_NAME] : "");
    namesake = index_row(list, row, "listed person", listed_key);
    if (namesake)
        namesake->has_namesake_in_list = row->has_namesake_in_list = true;
}

static bool index_student(struct class_list *list, struct class_row *row, struct error *err)
{
    /* The gradebook's id is the download's. The list may have the institution's in its place. */
    const char *id = row->in_gradebook ? row->in_gradebook->cells[CLASS_ID] : "";
    row->id = *id ? id : cell(row, CLASS_ID);
    row->school_id = cell(row, CLASS_SCHOOL_ID);
    row->email = cell(row, CLASS_EMAIL);
    row->name = name_of(row);
    index_name(list, row);
    index_row(list, row, "school id", row->school_id);
    index_row(list, row, "email", row->email);
    if (!row->in_list && list->gradebook.layout == CLASS_MOODLE_WORKSHEET) {
        AUTO_FREE char *group = text_fold_letters(cell(row, CLASS_TEAM));
        index_row(list, row, "worksheet group", group);
    }
    return find_row(list, "id", row->id) == row || index_uniquely(list, row, "id", row->id, err);
}

/* The gradebook's row of the same student, or NULL. */
static struct class_row *find_in_gradebook(const struct class_list *list, char *const *cells)
{
    const char *id = cells[CLASS_ID];
    struct class_row *row = class_list_find_student(list, id, cells[CLASS_EMAIL]);
    row = row ? row : find_row(list, "id", id);
    row = row ? row : find_row(list, "school id", *id ? id : cells[CLASS_SCHOOL_ID]);
    /* An excluded file may be the old one of a student who has another row. */
    bool is_excluded = false;
    read_yes_or_no(cells[CLASS_EXCLUDE], &is_excluded);
    if (!row && !*id && !(is_excluded && *cells[CLASS_FILE])) {
        row = class_list_find_person(list, cells[CLASS_NAME]);
        row = row ? row : class_list_find_key(list, cells[CLASS_NAME]);
    }
    if (!row && !*id && !*cells[CLASS_NAME] && *cells[CLASS_FILE])
        row = class_list_find_file(list, cells[CLASS_FILE]);
    return row && row->in_gradebook && !row->in_list ? row : NULL;
}

/* A mistyped id may be a classmate's, and Moodle numbers its groups and its participants alike. */
static bool check_name(const struct class_list *list, char *const *cells,
                       const struct class_row *row, struct error *err)
{
    const char *name = cells[CLASS_NAME];
    const struct class_row *person = class_list_find_person(list, name);
    AUTO_FREE char *group = text_fold_letters(name);
    if (!person && *cells[CLASS_ID] && find_row(list, "worksheet group", group))
        return error_set(err, ERROR_INPUT,
                         "%.200s is a group in the worksheet; list its members instead, as "
                         "`referee entries --gradebook WORKSHEET` does",
                         name);
    bool is_other = row && person && person != row && person->in_gradebook && !person->in_list;
    return !is_other ||
           error_set(err, ERROR_INPUT, "the gradebook has the id %.40s for %.200s, not for %.200s",
                     row->id, row->name, name);
}

static bool add_table(struct class_list *list, const struct class_table *table, struct error *err)
{
    bool is_list = table == &list->table;
    for (size_t i = 0; i < table->count; i++) {
        const struct csv_row *source = &table->students[i];
        struct class_row *row = is_list ? find_in_gradebook(list, source->cells) : NULL;
        if (is_list && !check_name(list, source->cells, row, err))
            return error_prefix(err, "%s: line %u", table->path, source->line);
        row = row ? row : &list->rows[list->count++];
        *(is_list ? &row->in_list : &row->in_gradebook) = source;
        row->path = table->path;
        row->line = source->line;
        if (!index_student(list, row, err))
            return error_prefix(err, "%s: line %u", row->path, row->line);
    }
    list->has_late_days |=
        csv_header_find(&table->csv.header, CLASS_LATE_DAYS_TITLES) != CSV_ABSENT;
    return true;
}

/* As "2" or "2 days". Part of a day counts as one. */
static bool read_days(const char *text, int64_t *days)
{
    size_t length = strcspn(text, " ");
    char *number = alloc_text_part(text, length);
    enum number_status status = number_parse(number, 0, days);
    free(number);
    *days += status == NUMBER_ROUNDED;
    bool has_only_unit = !text[length] || text_equal_ignoring_case(text + length, " days") ||
                         text_equal_ignoring_case(text + length, " day");
    return status <= NUMBER_ROUNDED && has_only_unit && text[0] != '-' && *days >= 0 &&
           *days <= MOST_DAYS;
}

static bool read_lateness(struct class_row *row, const struct deadline *deadline, struct error *err)
{
    const char *submitted = cell(row, CLASS_SUBMITTED);
    const char *late_days = cell(row, CLASS_LATE_DAYS);
    const char *extension = cell(row, CLASS_EXTENSION);
    if (*submitted && !deadline_read_time(deadline, submitted, &row->submitted, err))
        return error_prefix(err, "submitted");
    if (*late_days && !read_days(late_days, &row->late_days))
        return error_set(err, ERROR_INPUT, "late-days is \"%.40s\"; give a number from 0 to %d",
                         late_days, MOST_DAYS);
    if (!*extension || read_days(extension, &row->extension_days))
        return true;
    row->extension_days = 0;
    return deadline_read_time(deadline, extension, &row->extended_until, err) ||
           error_prefix(err, "an extension is a number of days, or a time");
}

static bool read_row(struct class_list *list, struct class_row *row,
                     const struct deadline *deadline, struct error *err)
{
    row->file = cell(row, CLASS_FILE);
    row->team = cell(row, CLASS_TEAM);
    row->package = cell(row, CLASS_PACKAGE);
    row->override = cell(row, CLASS_OVERRIDE);
    row->libraries = cell(row, CLASS_LIBRARIES);
    row->late_days = CLASS_NOT_GIVEN;
    if (!read_yes_or_no(cell(row, CLASS_EXCLUDE), &row->is_excluded))
        return error_set(err, ERROR_INPUT, "exclude is \"%.40s\"; write yes, or leave it empty",
                         cell(row, CLASS_EXCLUDE));
    if (*row->team)
        join_team(list, row);
    /* A time then only tells which partner's entry is the later, and that is held if in doubt. */
    if (!deadline)
        deadline_read_time(&(struct deadline){0}, cell(row, CLASS_SUBMITTED), &row->submitted, err);
    return index_uniquely(list, row, "file", row->file, err) &&
           (!*row->name || name_check(row->name, err)) &&
           (!deadline || read_lateness(row, deadline, err));
}

static bool read_table(const char *path, bool has_deadline, struct class_table *table,
                       struct error *err)
{
    if (!path)
        return true;
    if (!class_table_read(path, table, err) || !class_table_check_titles(table, has_deadline, err))
        return false;
    bool names_anybody = table->count == 0;
    for (size_t i = 0; i < table->count; i++) {
        char *const *cells = table->students[i].cells;
        names_anybody |=
            *cells[CLASS_FILE] || *cells[CLASS_ID] || *cells[CLASS_EMAIL] || *cells[CLASS_NAME];
    }
    return names_anybody ||
           error_set(err, ERROR_INPUT, "%s names no entry; give it a column `file` or `id`", path);
}

bool class_list_read(const char *path, const char *gradebook, const struct deadline *deadline,
                     struct class_list *list, struct error *err)
{
    if (!read_table(gradebook, deadline, &list->gradebook, err) ||
        !read_table(path, deadline, &list->table, err))
        return false;
    list->rows = alloc_zeroed(list->gradebook.count + list->table.count, sizeof *list->rows);
    list->index = json_object();
    if (!add_table(list, &list->gradebook, err) || !add_table(list, &list->table, err))
        return false;
    for (struct class_row *row = list->rows; row < list->rows + list->count; row++) {
        if (!read_row(list, row, deadline, err))
            return error_prefix(err, "%s: line %u", row->path, row->line);
    }
    return true;
}

const char *class_list_cell(const struct class_list *list, const struct class_row *row,
                            const char *title)
{
    const char *text = row->in_list ? class_table_cell(&list->table, row->in_list, title) : NULL;
    if ((!text || !*text) && row->in_gradebook)
        text = class_table_cell(&list->gradebook, row->in_gradebook, title);
    return text ? text : "";
}

const char *class_row_label(const struct class_row *row)
{
    const char *const labels[] = {row->name, row->file, row->id, row->email};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (*labels[i])
            return labels[i];
    }
    return "this row";
}

struct class_row *class_list_find_file(const struct class_list *list, const char *path)
{
    char *file = path_last_part(path);
    char *stem = entry_stem(path);
    struct class_row *row = find_row(list, "file", file);
    row = row ? row : find_row(list, "file", stem);
    row = row ? row : find_row(list, "id", stem);
    struct class_row *namesake = row ? NULL : class_list_find_student(list, stem, stem);
    namesake = namesake || row ? namesake : class_list_find_person(list, stem);
    free(stem);
    free(file);
    return namesake && !*cell(namesake, CLASS_FILE) ? namesake : row;
}

struct class_row *class_list_find_student(const struct class_list *list, const char *id,
                                          const char *email)
{
    /* Gradescope, which gives emails, knows students by the institution's number. */
    struct class_row *row = *email ? find_row(list, "school id", id) : NULL;
    row = row ? row : find_row(list, "email", email);
    struct class_row *numbered = row ? NULL : find_row(list, "id", id);
    return numbered && !(*email && *numbered->school_id) ? numbered : row;
}

static struct class_row *find_id_or_login(const struct class_list *list, const char *key)
{
    struct class_row *row = class_list_find_student(list, key, key);
    return row ? row : find_row(list, "id", key);
}

struct class_row *class_list_find_key(const struct class_list *list, const char *key)
{
    const char *bracket = strrchr(key, '(');
    if (!bracket || !text_ends_with(key, ")"))
        return find_id_or_login(list, key);
    AUTO_FREE char *tag = alloc_text_part(bracket + 1, strlen(bracket) - 2);
    struct class_row *const rows[] = {find_row(list, "id", tag), find_row(list, "email", tag)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!rows[i])
            continue;
        AUTO_FREE char *tagged = name_with_tag(rows[i]->name, tag);
        if (text_same_letters(tagged, key) || text_same_letters(rows[i]->name, key))
            return rows[i];
    }
    return NULL;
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

/* A student who handed nothing in may have an override, so only a gradebook can show it wrong. */
static bool decides_a_mark(const struct class_list *list, const struct class_row *row)
{
    return row->extension_days > 0 || row->extended_until || row->late_days > 0 ||
           *row->libraries ||
           (list->gradebook.path && (*row->override || *row->package || row->submitted));
}

bool class_list_check_unclaimed(const struct class_list *list, bool may_be_mistyped,
                                struct error *err)
{
    for (const struct class_row *row = list->rows; row < list->rows + list->count; row++) {
        const char *role = class_list_cell(list, row, "role");
        if (row->is_claimed || row->is_excluded || text_equal_ignoring_case(role, "staff"))
            continue;
        if (may_be_mistyped && !row->in_gradebook && decides_a_mark(list, row))
            return error_set(err, ERROR_INPUT,
                             "%s: line %u: %.200s fits no one entry%s, so what it decides would be "
                             "missed; mend its id, or take the row out",
                             row->path, row->line, class_row_label(row),
                             list->gradebook.path ? " or row of the gradebook" : "");
        const char *key = *row->file ? row->file : row->id;
        if (*key)
            error_warn("%s: line %u: %s has no entry %s \"%s\"", row->path, row->line,
                       *row->name ? row->name : "this row", *row->file ? "called" : "with the id",
                       key);
        else
            error_warn("%s: line %u: %s has no entry", row->path, row->line, class_row_label(row));
    }
    return true;
}

void class_list_free(struct class_list *list)
{
    json_decref(list->index);
    class_table_free(&list->table);
    class_table_free(&list->gradebook);
    free(list->rows);
    *list = (struct class_list){0};
}
