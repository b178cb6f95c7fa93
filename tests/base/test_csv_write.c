#include "common/base/csv_write.h"

#include <criterion/criterion.h>

#define MARK "\xEF\xBB\xBF"

static void assert_cell(const char *text, const char *expected)
{
    struct buffer out = {0};
    struct csv_writer csv = csv_begin(&out);
    csv_write_text(&csv, text);
    cr_assert_str_eq(buffer_text(&out) + strlen(MARK), expected);
    buffer_free(&out);
}

Test(csv_write, a_file_is_marked_as_utf8_and_its_rows_end_as_on_windows)
{
    struct buffer out = {0};
    struct csv_writer csv = csv_begin(&out);
    csv_write_text(&csv, "");
    csv_write_integer(&csv, -3);
    csv_end_row(&csv);
    csv_write_number(&csv, -2.0 / 3, 2);
    csv_write_number(&csv, 1.5, 4);
    csv_write_number(&csv, -0.001, 2);
    csv_end_row(&csv);
    cr_assert_str_eq(buffer_text(&out), MARK ",-3\r\n-0.67,1.5,0\r\n");
    buffer_free(&out);
}

Test(csv_write, text_is_quoted_only_where_it_must_be)
{
    assert_cell("Zoë-2", "Zoë-2");
    assert_cell("Doe, \"J\"", "\"Doe, \"\"J\"\"\"");
}

Test(csv_write, text_is_never_a_formula)
{
    assert_cell("=1+1", "'=1+1");
    assert_cell("+1", "'+1");
    assert_cell("-1", "'-1");
    assert_cell("@SUM(A1)", "'@SUM(A1)");
    assert_cell(" =1", "\"' =1\"");
    assert_cell("＝1", "'＝1");
    assert_cell("a;=1", "\"a;'=1\"");
}

Test(csv_write, control_characters_are_spelled_out)
{
    struct buffer out = {0};
    struct csv_writer csv = csv_begin(&out);
    csv_write_text(&csv, "\t=1\r\n\033[2J");
    cr_assert_null(strpbrk(buffer_text(&out), "\t\r\n\033"));
    buffer_free(&out);
}
