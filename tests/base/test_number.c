#include "common/base/number.h"
#include "tests/support/expect.h"

static void expect_number(const char *text, unsigned decimals, enum number_status status,
                          int64_t expected)
{
    int64_t value = 0;
    cr_assert_eq(number_parse(text, decimals, &value), status, "%s", text);
    cr_assert_eq(value, expected, "%s gave %lld", text, (long long)value);
}

Test(number, decimals_are_exact)
{
    expect_number("1.5", 3, NUMBER_OK, 1500);
    expect_number("0.001", 3, NUMBER_OK, 1);
    expect_number("1.3000000", 3, NUMBER_OK, 1300);
    expect_number("007", 0, NUMBER_OK, 7);
}

Test(number, peoples_spellings_are_understood)
{
    expect_number("1,5", 1, NUMBER_OK, 15);
    expect_number("−3", 0, NUMBER_OK, -3);
    expect_number("–3", 0, NUMBER_OK, -3);
    expect_number("+.5", 1, NUMBER_OK, 5);
    expect_number("5.", 0, NUMBER_OK, 5);
}

Test(number, extra_decimals_are_reported_and_cut_towards_zero)
{
    expect_number("1.2349", 3, NUMBER_ROUNDED, 1234);
    expect_number("-1.9", 0, NUMBER_ROUNDED, -1);
}

Test(number, a_thousand_is_not_read_as_one)
{
    expect_number("1,000", 0, NUMBER_INVALID, 0);
    expect_number("1,250", 3, NUMBER_OK, 1250);
}

Test(number, a_huge_number_never_wraps)
{
    expect_number("18446744073709551617", 0, NUMBER_TOO_LARGE, 0);
    expect_number("9223372036854775808", 0, NUMBER_TOO_LARGE, 0);
    expect_number("9223372036854776", 3, NUMBER_TOO_LARGE, 0);
}

Test(number, anything_else_is_invalid)
{
    static const char *const texts[] = {"",    "-",    ".",     "--1", " 1",     "1 ",
                                        "1e3", "0x10", "1.2.3", "nan", "1,000.5"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_number(texts[i], 3, NUMBER_INVALID, 0);
}
