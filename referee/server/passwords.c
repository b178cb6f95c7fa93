#include "referee/server/passwords.h"

#include "common/base/csv_write.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "referee/server/roster.h"

#include <sodium.h>

enum {
    NAME_COLUMN,
    PASSWORD_COLUMN,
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

static bool write_row(const struct csv_row *row, struct string_list *names, struct csv_writer *csv,
                      struct error *err)
{
    const char *name = csv_without_guard(row->cells[NAME_COLUMN]);
    const char *password = csv_without_guard(row->cells[PASSWORD_COLUMN]);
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
    csv_end_row(csv);
    return true;
}

static bool make_roster(const char *path, struct buffer *roster, struct error *err)
{
    static const struct csv_column columns[] = {
        [NAME_COLUMN] = {ROSTER_NAME_TITLES, CSV_REQUIRED},
        [PASSWORD_COLUMN] = {"password|~passw|~pwd", CSV_VITAL},
        {0},
    };
    struct csv_table table;
    struct string_list names = {0};
    struct csv_writer csv = csv_begin(roster);
    csv_write_text(&csv, "name");
    csv_write_text(&csv, "password");
    csv_end_row(&csv);
    bool made = csv_read_file(path, columns, &table, err) &&
                (table.count > 0 || error_set(err, ERROR_INPUT, "%s has no names", path));
    for (size_t i = 0; made && i < table.count; i++)
        made = write_row(&table.rows[i], &names, &csv, err) ||
               error_prefix(err, "%s: line %u", path, table.rows[i].line);
    string_list_free(&names);
    csv_table_free(&table);
    return made;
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
