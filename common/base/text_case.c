/* The part of text.h that needs Unicode's tables. */
#include "common/base/text.h"

#include <ctype.h>
#include <utf8proc.h>

char *text_fold_case(const char *text)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
    /* A file's name need not be UTF-8. */
    return folded ? folded : alloc_text(text);
}

bool text_equal_ignoring_case(const char *left, const char *right)
{
    /* Lists compare every name with every other, and most of them part at an ASCII letter. */
    for (size_t i = 0; isascii(left[i]) && isascii(right[i]); i++) {
        if (tolower(left[i]) != tolower(right[i]))
            return false;
        if (left[i] == '\0')
            return true;
    }
    AUTO_FREE char *folded_left = text_fold_case(left);
    AUTO_FREE char *folded_right = text_fold_case(right);
    return strcmp(folded_left, folded_right) == 0;
}

char *text_fold_letters(const char *text)
{
    char *folded = text_fold_case(text);
    size_t length = 0;
    for (const char *at = folded; *at; at++) {
        if (!isascii(*at) || isalnum(*at))
            folded[length++] = *at;
    }
    folded[length] = '\0';
    return folded;
}

bool text_same_letters(const char *left, const char *right)
{
    AUTO_FREE char *folded_left = text_fold_letters(left);
    AUTO_FREE char *folded_right = text_fold_letters(right);
    return *folded_left && strcmp(folded_left, folded_right) == 0;
}

char *text_lower_case(const char *text)
{
    struct buffer lower = {0};
    for (const char *end = text + strlen(text); text < end;) {
        utf8proc_int32_t letter = (utf8proc_int32_t)text_next_code_point(&text, end);
        text_append_code_point(&lower, (uint32_t)utf8proc_tolower(utf8proc_toupper(letter)));
    }
    return buffer_take(&lower);
}

size_t text_width(const char *text)
{
    /* Some systems store a Korean syllable as its letters, which a terminal joins. */
    AUTO_FREE char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    const char *next = composed ? composed : text;
    size_t width = 0;
    for (const char *end = next + strlen(next); next < end;)
        width += (size_t)utf8proc_charwidth((utf8proc_int32_t)text_next_code_point(&next, end));
    return width;
}
