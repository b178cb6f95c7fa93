#include "common/base/encoding.h"

#include "common/base/text.h"

#include <iconv.h>
#include <stdlib.h>
#include <wchar.h>

#define BYTE_ORDER_MARK "\uFEFF"

enum {
    UTF8_MOST_PER_BYTE = 3,
};

static const char *encoding_of(const char *bytes, size_t length)
{
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || !bytes[1]))
        return "UTF-16LE";
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0]))
        return "UTF-16BE";
    return text_is_utf8(bytes, length) ? "UTF-8" : "WINDOWS-1252";
}

static char *with_newlines(const char *text)
{
    struct buffer out = {0};
    for (; *text; text++) {
        if (*text != '\r')
            buffer_append_char(&out, *text);
        else if (text[1] != '\n')
            buffer_append_char(&out, '\n');
    }
    return buffer_take(&out);
}

char *encoding_decode(const char *bytes, size_t length, struct error *err)
{
    iconv_t converter = iconv_open("UTF-8", encoding_of(bytes, length));
    if ((intptr_t)converter == -1) {
        error_from_errno(err, ERROR_SYSTEM, "this machine cannot convert its encoding");
        return NULL;
    }
    size_t room = length * UTF8_MOST_PER_BYTE;
    char *utf8 = alloc_zeroed(room + 1, 1);
    char *input = (char *)bytes;
    char *end = utf8;
    char *text = NULL;
    if (iconv(converter, &input, &length, &end, &room) == (size_t)-1 || utf8 + strlen(utf8) != end)
        error_set(err, ERROR_INPUT,
                  "it is not text; save it as plain UTF-8 text, or a workbook as CSV");
    else
        text = with_newlines(
            utf8 + (text_starts_with(utf8, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    iconv_close(converter);
    free(utf8);
    return text;
}

char *encoding_simplify_spacing(const char *text)
{
    struct buffer simple = {0};
    const char *end = text + strlen(text);
    while (text < end) {
        uint32_t code_point = text_next_code_point(&text, end);
        if (wcschr(L"\t\u00A0\u2007\u202F", (wchar_t)code_point))
            code_point = ' ';
        if (wcschr(L"\x85\u2028\u2029", (wchar_t)code_point))
            code_point = '\n';
        text_append_code_point(&simple, code_point);
    }
    return buffer_take(&simple);
}
