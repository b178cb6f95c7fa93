#include "common/base/lines.h"
#include "tests/support/expect.h"

/* However the stream is cut, it gives `expected`: each line and a "|", or "!" for a long one. */
static void expect_lines(const char *stream, size_t limit, const char *expected)
{
    size_t length = strlen(stream);
    for (size_t packet = 1; packet <= length; packet++) {
        struct line_splitter splitter = {.limit = limit};
        struct buffer seen = {0};
        for (size_t from = 0; from < length; from += packet) {
            struct span input = {stream + from, packet < length - from ? packet : length - from};
            struct span line;
            enum line_status status;
            while ((status = line_splitter_next(&splitter, &input, &line)) != LINE_WANTS_MORE) {
                if (status == LINE_COMPLETE)
                    buffer_append(&seen, line.bytes, line.length);
                buffer_append_char(&seen, status == LINE_COMPLETE ? '|' : '!');
            }
            cr_assert_leq(splitter.partial.length, limit + 1);
        }
        EXPECT_WRITTEN(&seen, expected);
        line_splitter_free(&splitter);
    }
}

Test(lines, a_line_is_given_once_its_end_has_come)
{
    expect_lines("one\ntwo\nthr", 80, "one|two|");
}

Test(lines, crlf_padding_and_empty_lines_are_dropped)
{
    expect_lines("\n \t\r\n  a b\t\r\n\r\nc\n", 80, "a b|c|");
}

Test(lines, the_limit_does_not_count_the_line_end)
{
    expect_lines("1234\n1234\r\n12345\n", 4, "1234|1234|!");
}

Test(lines, a_long_line_is_reported_once_and_the_next_is_whole)
{
    expect_lines("12345678901234567890\nok\n", 4, "!ok|");
}

Test(lines, a_line_that_never_ends_is_reported_too)
{
    expect_lines("12345", 4, "!");
    expect_lines("\r\r\r\r\r\r\r\r", 4, "!");
}
