/* referee passwords */
#include "common/base/cli.h"
#include "common/base/csv_read.h"
#include "common/base/csv_write.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "referee/cli/commands.h"
#include "referee/server/roster.h"

#include <sodium.h>

enum {
    NAME_COLUMN,
    PASSWORD_COLUMN,
    /* 16 choices of 23 are 72 bits. */
    PASSWORD_GROUPS = 4,
    GROUP_LETTERS = 4,
};

static const struct cli_option options[] = {
    {.name = "out",
     .value_name = "FILE",
     .help =
         "write the roster to this new file, which only you can read (default: standard output)",
     .parse = cli_text},
    {0},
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

static bool run(const char *class_list, const char *out, struct error *err)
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

int command_passwords(int argc, char **argv)
{
    const char *out = "-";
    const struct cli_syntax syntax = {
        .command = "referee passwords",
        .arguments = "CLASS.csv",
        .summary =
            "Makes a roster from a class list with a column `name`. Whoever has a `password` "
            "there keeps it, and\neverybody else gets a random one.",
        .example = "referee passwords class.csv --out roster.csv",
        .groups = {{"Options", options, &out}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one class list")) &&
                run(words.items[0], out, &err);
    string_list_free(&words);
    return cli_exit_status(done, &err);
}
