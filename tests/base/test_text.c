/* UTF-8 text, names, and the sentences of errors. */
#include "common/base/name.h"
#include "common/base/text.h"
#include "tests/support/expect.h"

#include <errno.h>

Test(text, every_character_survives_encoding_and_decoding)
{
    struct buffer out = {0};
    for (uint32_t code_point = 0; code_point <= 0x10FFFF; code_point++) {
        out.length = 0;
        text_append_code_point(&out, code_point);
        const char *cursor = out.bytes;
        bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
        uint32_t decoded = text_next_code_point(&cursor, out.bytes + out.length);
        if (decoded != (is_surrogate ? TEXT_REPLACEMENT : code_point))
            cr_assert_fail("U+%04X came back as U+%04X", code_point, decoded);
    }
    buffer_free(&out);
}

Test(text, malformed_utf8_is_recognised)
{
    static const char *const malformed[] = {
        "\x80", "\xC3", "\xC3(", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
        "\xFF",
    };
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        cr_assert_not(text_is_utf8(malformed[i], strlen(malformed[i])), "case %zu", i);
    cr_assert(text_is_utf8("aé€🐐", strlen("aé€🐐")));
}

Test(text, a_copy_never_cuts_a_character)
{
    char copy[5];
    text_copy(copy, sizeof copy, "ab€");
    cr_assert_str_eq(copy, "ab");
    text_copy(copy, sizeof copy, "a€b");
    cr_assert_str_eq(copy, "a€");
}

Test(text, printable_text_cannot_drive_a_terminal)
{
    static const char hostile[] = "é\033[2J\r\n\t\xC2\x9B\xE2\x80\xA8\xFF\0.";
    struct buffer out = {0};
    text_append_printable(&out, hostile, sizeof hostile - 1, TEXT_ONE_LINE);
    EXPECT_WRITTEN(&out, "é\\x1b[2J\\x0d  \\x9b\\u2028\uFFFD\\x00.");
    text_append_printable(&out, "a\n\tb\r", 5, TEXT_MANY_LINES);
    EXPECT_WRITTEN(&out, "a\n\tb\\x0d");
}

Test(text, letter_case_is_ignored_beyond_ascii)
{
    cr_assert(text_equal_ignoring_case("ÉmiLE Σ", "éMIle ς"));
    cr_assert_not(text_equal_ignoring_case("émile", "emile"));
    cr_assert_not(text_equal_ignoring_case("ada", "adam"));
    cr_assert(text_equal_ignoring_case("JOSE\u0301", "jos\u00e9"));
    cr_assert(text_equal_ignoring_case("Ada\u00a0Groß\u200b", "ada gross"));
    cr_assert_not(text_equal_ignoring_case("jos\xe9", "jos\xe8"));
    char *folded = text_fold_case("ÉMILE");
    cr_assert_str_eq(folded, "émile");
    free(folded);
}

static const char *repeated(struct buffer *out, const char *text, size_t count)
{
    out->length = 0;
    while (count-- > 0)
        buffer_append_text(out, text);
    return buffer_text(out);
}

Test(name, has_1_to_64_characters_and_none_is_a_control)
{
    struct buffer name = {0};
    struct error err;
    cr_assert(name_check(repeated(&name, "🐐", 64), &err));
    cr_assert_not(name_check(repeated(&name, "a", 65), &err));
    cr_assert_not(name_check("", &err));
    cr_assert_not(name_check("a\tb", &err));
    cr_assert_not(name_check("a\xFF", &err));
    buffer_free(&name);
}

Test(name, any_text_can_be_made_into_one)
{
    struct buffer text = {0};
    struct error err;
    char *names[] = {name_from_text(""), name_from_text("a\nb\xFF"),
                     name_from_text(repeated(&text, "é", 99)),
                     name_with_number(repeated(&text, "é", 64), 12)};
    cr_assert(text_ends_with(names[3], "é-12"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert(name_check(names[i], &err), "case %zu", i);
        free(names[i]);
    }
    buffer_free(&text);
}

Test(error, each_layer_adds_its_context)
{
    struct error err;
    errno = ENOENT;
    error_from_errno(&err, ERROR_SYSTEM, "cannot read %s", "x");
    error_prefix(&err, "line %d", 3);
    cr_assert_str_eq(err.text, "line 3: cannot read x: No such file or directory");
    cr_assert_eq(err.code, ERROR_SYSTEM);
}

Test(error, a_long_sentence_is_cut_between_characters)
{
    struct buffer text = {0};
    struct error err;
    error_set(&err, ERROR_INPUT, "%s", repeated(&text, "é", sizeof err.text));
    cr_assert(text_is_utf8(err.text, strlen(err.text)));
    buffer_free(&text);
}
