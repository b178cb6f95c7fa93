#include "common/base/writer.h"
#include "tests/support/expect.h"

Test(writer, commas_fall_between_values_only)
{
    struct buffer out = {0};
    writer_begin_object(&out);
    writer_key(&out, "list");
    writer_begin_array(&out);
    writer_string(&out, "{[:");
    writer_raw(&out, "", 0);
    writer_begin_object(&out);
    writer_end_object(&out);
    writer_bool(&out, false);
    writer_end_array(&out);
    writer_string_field(&out, "none", NULL);
    writer_end_object(&out);
    buffer_append_char(&out, '\n');
    writer_integer(&out, 1);
    EXPECT_WRITTEN(&out, "{\"list\":[\"{[:\",{},false],\"none\":null}\n1");
}

Test(writer, integers_are_written_over_their_whole_range)
{
    static const int64_t numbers[] = {0, 9, 10, -1, INT64_MAX, INT64_MIN};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        writer_integer(&out, numbers[i]);
    EXPECT_WRITTEN(&out, "0,9,10,-1,9223372036854775807,-9223372036854775808");
}

Test(writer, decimals_are_exact_and_have_no_trailing_zeros)
{
    static const int64_t thousandths[] = {0, 7500, 33000, 5, 1050, -500};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(thousandths); i++)
        writer_decimal(&out, thousandths[i], 3);
    EXPECT_WRITTEN(&out, "0,7.5,33,0.005,1.05,-0.5");
}

Test(writer, any_bytes_give_a_string_that_loads_again)
{
    static const char text[] = "\"\\\n\r\033é🐐\xFF\0.";
    struct buffer out = {0};
    writer_string_part(&out, text, sizeof text - 1);
    json_t *loaded = json_loadb(out.bytes, out.length, JSON_DECODE_ANY, NULL);
    cr_assert_not_null(loaded, "%s", buffer_text(&out));
    cr_assert_str_eq(json_string_value(loaded), "\"\\\n\r\033é🐐\uFFFD\uFFFD.");
    json_decref(loaded);
    buffer_free(&out);
}
