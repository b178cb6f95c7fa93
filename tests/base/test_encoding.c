#include "common/base/encoding.h"
#include "tests/support/expect.h"

/* For literals, which may hold NUL bytes. */
#define BYTES(literal) (literal), sizeof(literal) - 1

static void expect_decoded(const char *bytes, size_t length, const char *expected)
{
    struct error err = {0};
    char *text = encoding_decode(bytes, length, &err);
    cr_assert_not_null(text, "%s", err.text);
    cr_assert_str_eq(text, expected);
    free(text);
}

static void expect_refused(const char *bytes, size_t length)
{
    struct error err;
    cr_assert_null(encoding_decode(bytes, length, &err));
    cr_assert_eq(err.code, ERROR_INPUT);
    EXPECT_MENTION(err.text, "save it as plain UTF-8");
}

Test(encoding, every_line_end_becomes_a_newline)
{
    expect_decoded(BYTES("a\r\nb\rc\n\r\nd"), "a\nb\nc\n\nd");
}

Test(encoding, a_byte_order_mark_is_dropped)
{
    expect_decoded(BYTES("\xEF\xBB\xBFé\n"), "é\n");
    expect_decoded(BYTES(""), "");
}

Test(encoding, utf16_is_read_in_either_order_marked_or_not)
{
    expect_decoded(BYTES("\xFF\xFEx\0\x12\x22\r\0\n\0"), "x−\n");
    expect_decoded(BYTES("\xFE\xFF\0x\x22\x12\0\r\0\n"), "x−\n");
    expect_decoded(BYTES("x\0\x3D\xD8\x10\xDC"), "x🐐");
    expect_decoded(BYTES("\0x\0y"), "xy");
}

Test(encoding, what_is_not_utf8_is_read_as_windows_1252)
{
    expect_decoded(BYTES("\x80\x96\xE9"), "€–é");
}

Test(encoding, binary_and_truncated_files_are_refused)
{
    expect_refused(BYTES("PK\3\4\0\0"));
    expect_refused(BYTES("\xFF\xFEx\0y"));
    expect_refused(BYTES("\0\0\0\0"));
    expect_refused(BYTES("\xFF\xFE\0\0x\0\0\0"));
}
