#include "referee/server/passwords.h"

#include "common/base/csv_header.h"
#include "common/base/csv_write.h"
#include "common/base/name.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "referee/course/class_table.h"
#include "referee/server/roster.h"

#include <sodium.h>
#include <stdlib.h>

#define CANVAS_TEST_STUDENT "student, test"

enum {
    /* 16 choices of 23 are 72 bits. */
    PASSWORD_GROUPS = 4,
    GROUP_LETTERS = 4,
};

/* Only letters, which no spreadsheet takes for a number, a date or a formula; and no i, l or o. */
static void write_new_password(struct csv_writer *csv)
{
    static const char letters[] = "abcdefghjkmnpqrstuvwxyz";
    struct buffer password = {0};
    for (unsigned i = 0; i < PASSWORD_GROUPS * GROUP_LETTERS; i++) {
        if (i > 0 && i % GROUP_LETTERS == 0)
            buffer_append_char(&password, '-');
        buffer_append_char(&password, letters[randombytes_uniform(sizeof letters - 1)]);
    }
    csv_write_text(csv, buffer_text(&password));
    buffer_free(&password);
}

static const char *listed_name(const struct class_table *table, const struct csv_row *row)
{
    const char *name = row->cells[CLASS_NAME];
    name = *name ? name : class_table_cell(table, row, ROSTER_NAME_TITLES);
    return name ? csv_without_guard(name) : "";
}

/* Namesakes are told apart by an id that is no secret, or else by their login. */
static char *choose_name(const struct class_table *table, const struct csv_row *row,
                         const struct string_list *folded_names)
{
    const char *own = folded_names->items[row - table->students];
    size_t alike = 0;
    for (size_t i = 0; i < folded_names->count; i++)
        alike += strcmp(folded_names->items[i], own) == 0;
    bool is_system_id = table->layout == CLASS_CANVAS || table->layout == CLASS_MOODLE_WORKSHEET;
    const char *tag = row->cells[is_system_id ? CLASS_ID : CLASS_EMAIL];
    const char *name = listed_name(table, row);
    return alike > 1 && *tag ? name_with_tag(name, tag) : alloc_text(name);
}

static bool write_row(const char *name, const char *password, struct string_list *names,
                      struct csv_writer *csv, struct error *err)
{
    if (!roster_check_name(name, err))
        return false;
    char *folded = text_fold_case(name);
    bool is_repeated = string_list_has(names, folded);
    string_list_adopt(names, folded);
    if (is_repeated)
        return error_set(err, ERROR_INPUT, "%s is on an earlier line too; name them apart", name);
    csv_write_text(csv, name);
    if (*password)
        csv_write_text(csv, password);
    else
        write_new_password(csv);
    return true;
}

/* A contest's columns are passed on, if the list has them. A NULL row is the header. */
static void end_row(const struct class_table *table, const struct csv_row *row,
                    struct csv_writer *csv)
{
    static const char *const columns[][2] = {{"team", ROSTER_TEAM_TITLES}, {"role", "role"}};
    const struct string_list *header = &table->csv.header;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const char *titles = columns[i][1];
        int place = csv_header_find(header, titles);
        if (place != CSV_ABSENT && place != csv_header_find(header, ROSTER_NAME_TITLES))
            csv_write_text(csv, row ? csv_without_guard(row->all.items[place]) : columns[i][0]);
    }
    csv_end_row(csv);
}

static bool write_rows(const struct class_table *table, struct csv_writer *csv, struct error *err)
{
    AUTO(string_list) listed = {0};
    AUTO(string_list) written = {0};
    for (size_t i = 0; i < table->count; i++)
        string_list_adopt(&listed, text_fold_case(listed_name(table, &table->students[i])));
    csv_write_text(csv, "name");
    csv_write_text(csv, "password");
    end_row(table, NULL, csv);
    bool made = true;
    for (size_t i = 0; made && i < table->count; i++) {
        const struct csv_row *row = &table->students[i];
        if (table->layout == CLASS_CANVAS && strcmp(listed.items[i], CANVAS_TEST_STUDENT) == 0)
            continue;
        const char *password = class_table_cell(table, row, "password");
        AUTO_FREE char *name = choose_name(table, row, &listed);
        made = write_row(name, password ? csv_without_guard(password) : "", &written, csv, err) ||
               error_prefix(err, "line %u", row->line);
        end_row(table, row, csv);
    }
    return made;
}

static bool check_table(const struct class_table *table, struct error *err)
{
    static const struct csv_column password[] = {{"password|~passw|~pwd", CSV_VITAL}, {0}};
    const struct string_list *header = &table->csv.header;
    if (csv_header_find(header, ROSTER_NAME_TITLES "|last name|surname|family name") == CSV_ABSENT)
        return error_set(err, ERROR_INPUT, "it has no column `name`");
    if (table->count == 0)
        return error_set(err, ERROR_INPUT, "it has no names");
    return table->layout != CLASS_TYPED || csv_header_check_unread(header, password, err);
}

static bool make_roster(const char *path, struct buffer *roster, struct error *err)
{
    AUTO(class_table) table = {0};
    struct csv_writer csv = csv_begin(roster);
    return class_table_read(path, &table, err) &&
           ((check_table(&table, err) && write_rows(&table, &csv, err)) ||
            error_prefix(err, "%s", path));
}

bool passwords_issue(const char *class_list, const char *out, struct error *err)
{
    struct output_plan plan = {0};
    output_plan_input(&plan, class_list);
    output_plan_file(&plan, "--out", out, OUTPUT_ROSTER);
    struct buffer roster = {0};
    bool written = output_plan_check(&plan, err) && make_roster(class_list, &roster, err) &&
                   output_write(out, OUTPUT_ROSTER, &roster, err);
    buffer_free(&roster);
    return written;
}
