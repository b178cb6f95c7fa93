/* The reader of class lists. */
#include "common/base/buffer.h"
#include "common/base/csv_read.h"

#include <criterion/criterion.h>

/* `wanted` has each row as LINE:FILE=NAME; or else it is the error. */
static void expect_read(const char *text, const char *wanted)
{
    static const struct csv_column columns[] = {
        {"file", CSV_REQUIRED}, {"name|student", CSV_OPTIONAL}, {0}};
    struct csv_table table;
    struct error err;
    struct buffer read = {0};
    bool parsed = csv_parse(text, columns, &table, &err);
    for (size_t i = 0; parsed && i < table.count; i++)
        buffer_printf(&read, "%u:%s=%s;", table.rows[i].line, table.rows[i].cells[0],
                      table.rows[i].cells[1]);
    const char *found = parsed ? buffer_text(&read) : err.text;
    cr_assert_str_eq(found, wanted, "\"%s\" gave \"%s\"", text, found);
    buffer_free(&read);
    csv_table_free(&table);
}

Test(csv_read, any_usual_separator_will_do)
{
    expect_read("file,name\na.zip,Ada\n", "2:a.zip=Ada;");
    expect_read("file;name\na.zip;Byron, Ada", "2:a.zip=Byron, Ada;");
    expect_read("file\tname\n\tAda\n", "2:=Ada;");
    expect_read("file|name\na.zip|Ada\n", "2:a.zip=Ada;");
}

Test(csv_read, columns_are_found_by_name)
{
    expect_read("Mark,Student,FILE\n7,Ada,a.zip\n", "2:a.zip=Ada;");
    expect_read("student,name,file\n1815,Ada,a.zip\n", "2:a.zip=Ada;");
    expect_read("file\na.zip\n", "2:a.zip=;");
    expect_read("file,name\n", "");
}

Test(csv_read, titles_blanks_and_short_rows_are_passed_over)
{
    expect_read("Class of 2026\n\nfile, name\n,\n a.zip ,\u00a0Ada\u00a0,,\n\nb.zip\n",
                "5:a.zip=Ada;7:b.zip=;");
}

Test(csv_read, quotes_hold_separators_quotes_and_lines)
{
    expect_read("\"file\",name\n\"a,b.zip\", \"Ada \"\"A\"\"\nB\"\nc.zip,\"\"",
                "2:a,b.zip=Ada \"A\"\nB;4:c.zip=;");
}

Test(csv_read, what_cannot_be_read_is_refused_with_its_line)
{
    const char *no_header = "no row names the columns; begin with a row of: file, name (optional)";
    expect_read("", no_header);
    expect_read("a.zip,Ada\n", no_header);
    expect_read("file,name\n\na.zip,\"Ada\n", "line 3 opens a quote that is never closed");
    expect_read("file,name\na.zip,Byron, Ada\n",
                "line 2 has more cells than the header; put quotes "
                "around a cell that holds the separator");
}
