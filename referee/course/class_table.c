#include "referee/course/class_table.h"

#include "common/base/csv_header.h"
#include "common/base/encoding.h"
#include "common/base/files.h"
#include "common/base/name.h"
#include "common/base/text.h"

#include <regex.h>
#include <stdlib.h>

#define MOODLE_ID_PREFIX "Participant "
#define MOODLE_EXTENSION "Extension granted until: "

static const struct csv_column columns[] = {
    [CLASS_FILE] = {"file|filename|file name|file_name|entry|submission", CSV_OPTIONAL},
    [CLASS_NAME] = {"name|student|student name|student_name|full name", CSV_OPTIONAL},
    [CLASS_FIRST_NAME] = {"first name|given name|given names|forename", CSV_OPTIONAL},
    [CLASS_LAST_NAME] = {"last name|surname|family name", CSV_OPTIONAL},
    [CLASS_ID] = {"id|identifier|sid|student id", CSV_OPTIONAL},
    [CLASS_SCHOOL_ID] = {"sis user id|id number", CSV_OPTIONAL},
    [CLASS_EMAIL] = {"email|email address|sis login id|username", CSV_OPTIONAL},
    [CLASS_TEAM] = {"team|team name", CSV_OPTIONAL},
    [CLASS_PACKAGE] = {"package|select|bot", CSV_OPTIONAL},
    [CLASS_SUBMITTED] = {"submitted|submitted at|submission time|time submitted", CSV_OPTIONAL},
    [CLASS_LIBRARIES] = {"libraries|library", CSV_OPTIONAL},
    [CLASS_EXCLUDE] = {"exclude|excluded|~exclu|~include|~skip|~omit|~ignore|~withdraw|~dropped",
                       CSV_VITAL},
    [CLASS_OVERRIDE] = {"override", CSV_VITAL},
    [CLASS_LATE_DAYS] = {CLASS_LATE_DAYS_TITLES "|~late", CSV_VITAL},
    [CLASS_EXTENSION] = {"extension|extension days|extensions", CSV_VITAL},
    {0},
};

static bool matches(const char *text, const char *expression)
{
    regex_t pattern;
    if (regcomp(&pattern, expression, REG_EXTENDED | REG_NOSUB) != 0)
        abort();
    bool fits = regexec(&pattern, text, 0, NULL, 0) == 0;
    regfree(&pattern);
    return fits;
}

bool class_table_is_assignment(const char *title)
{
    return matches(title, " \\([0-9]+\\)$");
}

static enum class_layout find_layout(const struct string_list *header)
{
    if (csv_header_find(header, "id") != CSV_ABSENT &&
        csv_header_find(header, "section") != CSV_ABSENT &&
        csv_header_find(header, "student|last name") != CSV_ABSENT)
        return CLASS_CANVAS;
    if (csv_header_find(header, "identifier") != CSV_ABSENT &&
        csv_header_find(header, "last modified|maximum grade") != CSV_ABSENT)
        return CLASS_MOODLE_WORKSHEET;
    for (size_t i = 0; i < header->count; i++) {
        if (matches(header->items[i], "Max Points$|^Last downloaded from this course$"))
            return CLASS_OTHER_EXPORT;
    }
    return CLASS_TYPED;
}

/* An assignment may have any name, such as "Bot (12)", which must not be taken for `bot`. */
static bool holds_grades(const struct string_list *header, size_t place)
{
    bool has_maximum =
        place + 1 < header->count && text_ends_with(header->items[place + 1], " - Max Points");
    return has_maximum || matches(header->items[place],
                                  "\\(([0-9]+|[0-9.]+ pts|Real|Percentage|Letter|Feedback)\\)$| - |"
                                  "^Lateness \\(H|"
                                  "(Score|Points|Grade|Override Status)( \\(.*\\))?$");
}

/* Only in a worksheet does a group hand in together: elsewhere it may be a tutorial. */
static const char *own_title(const struct class_table *table, size_t place)
{
    const char *title = table->csv.header.items[place];
    if (table->layout == CLASS_MOODLE_WORKSHEET && text_equal_ignoring_case(title, "Group"))
        return "team";
    if (text_equal_ignoring_case(title, "Last modified (submission)"))
        return "time submitted";
    return table->layout != CLASS_TYPED && holds_grades(&table->csv.header, place) ? "" : title;
}

static struct string_list own_titles(const struct class_table *table)
{
    struct string_list titles = {0};
    for (size_t i = 0; i < table->csv.header.count; i++)
        string_list_add(&titles, own_title(table, i));
    return titles;
}

static void set_cell(struct csv_row *row, enum class_column column, char *text)
{
    free(row->cells[column]);
    row->cells[column] = text;
}

static void translate_worksheet(const struct class_table *table, struct csv_row *row)
{
    const char *id = row->cells[CLASS_ID];
    if (text_starts_with(id, MOODLE_ID_PREFIX))
        set_cell(row, CLASS_ID, alloc_text(id + strlen(MOODLE_ID_PREFIX)));
    const char *status = class_table_cell(table, row, "status");
    const char *until = status ? strstr(status, MOODLE_EXTENSION) : NULL;
    if (until && !*row->cells[CLASS_EXTENSION]) {
        until += strlen(MOODLE_EXTENSION);
        const char *end = strstr(until, " - ");
        set_cell(row, CLASS_EXTENSION,
                 alloc_text_part(until, end ? (size_t)(end - until) : strlen(until)));
    }
}

/* A program that took the column for numbers writes 101 as 101.0. */
static void cut_decimals(char *id)
{
    char *point = id + strspn(id, "0123456789");
    if (point > id && *point && strchr(".,", *point) && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
}

static void fill_cells(const struct class_table *table, const int *places, struct csv_row *row)
{
    for (enum class_column i = 0; i < CLASS_COLUMN_COUNT; i++) {
        const char *cell = places[i] == CSV_ABSENT ? "" : row->all.items[places[i]];
        bool is_blank = i >= CLASS_SUBMITTED && strcmp(cell, "-") == 0;
        set_cell(row, i, alloc_text(is_blank ? "" : csv_without_guard(cell)));
    }
    cut_decimals(row->cells[CLASS_ID]);
    cut_decimals(row->cells[CLASS_SCHOOL_ID]);
    const char *first = row->cells[CLASS_FIRST_NAME];
    const char *last = row->cells[CLASS_LAST_NAME];
    if (!*row->cells[CLASS_NAME])
        set_cell(row, CLASS_NAME, alloc_printf("%s%s%s", first, *first && *last ? " " : "", last));
    if (table->layout != CLASS_TYPED && *row->cells[CLASS_NAME])
        set_cell(row, CLASS_NAME, name_from_text(row->cells[CLASS_NAME]));
    if (table->layout == CLASS_MOODLE_WORKSHEET)
        translate_worksheet(table, row);
}

/* Canvas puts a row of "Manual Posting" or "Muted", and one of "Points Possible", before them. */
static void skip_to_students(struct class_table *table)
{
    for (; table->count > 0 && !*table->students->cells[CLASS_ID]; table->count--) {
        const char *name = table->students->cells[CLASS_NAME];
        if (text_equal_ignoring_case(name, "Points Possible"))
            table->maxima = table->students;
        else if (*name)
            return;
        table->students++;
    }
}

bool class_table_read(const char *path, struct class_table *table, struct error *err)
{
    *table = (struct class_table){.path = path};
    if (!file_read(path, CSV_MAX_BYTES, &table->bytes, err))
        return false;
    table->text = encoding_decode(buffer_text(&table->bytes), table->bytes.length, err);
    if (!table->text || !csv_split(table->text, columns, &table->csv, err))
        return error_prefix(err, "%s", path);
    table->layout = find_layout(&table->csv.header);
    int places[CSV_MAX_COLUMNS];
    AUTO(string_list) titles = own_titles(table);
    csv_header_place(&titles, columns, places);
    if (places[CLASS_FIRST_NAME] == CSV_ABSENT || places[CLASS_LAST_NAME] == CSV_ABSENT)
        places[CLASS_FIRST_NAME] = places[CLASS_LAST_NAME] = CSV_ABSENT;
    for (size_t i = 0; i < table->csv.count; i++)
        fill_cells(table, places, &table->csv.rows[i]);
    table->students = table->csv.rows;
    table->count = table->csv.count;
    if (table->layout == CLASS_CANVAS)
        skip_to_students(table);
    return true;
}

bool class_table_check_titles(const struct class_table *table, bool has_deadline, struct error *err)
{
    /* An export has many titles of its own that are like our optional ones. */
    size_t first = table->layout == CLASS_TYPED ? 0 : CLASS_EXCLUDE;
    size_t end = has_deadline ? CLASS_COLUMN_COUNT : CLASS_LATE_DAYS;
    struct csv_column checked[CLASS_COLUMN_COUNT + 1] = {0};
    memcpy(checked, columns + first, (end - first) * sizeof *columns);
    AUTO(string_list) titles = own_titles(table);
    return csv_header_check_unread(&titles, checked, err) || error_prefix(err, "%s", table->path);
}

const char *class_table_cell(const struct class_table *table, const struct csv_row *row,
                             const char *titles)
{
    int place = csv_header_find(&table->csv.header, titles);
    return place == CSV_ABSENT ? NULL : row->all.items[place];
}

void class_table_free(struct class_table *table)
{
    csv_table_free(&table->csv);
    buffer_free(&table->bytes);
    free(table->text);
    *table = (struct class_table){0};
}
