#include "common/base/encoding.h"

#include "common/base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    DOS_END_OF_FILE = 0x1A,
    UTF8_MOST_PER_BYTE = 3,
};

static const char *detect(const char *bytes, size_t length)
{
    if (length >= 4 && memcmp(bytes, "\xFF\xFE\0\0", 4) == 0)
        return "UTF-32LE";
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])))
        return "UTF-16LE";
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1])))
        return "UTF-16BE";
    return text_is_utf8(bytes, length) ? NULL : "WINDOWS-1252";
}

static bool convert(const char *encoding, const char *bytes, size_t length, struct buffer *out,
                    struct error *err)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return error_from_errno(err, ERROR_SYSTEM, "cannot read %s on this machine", encoding);

    size_t room = length * UTF8_MOST_PER_BYTE;
    char *input = (char *)bytes;
    char *output = buffer_reserve(out, room);
    bool converted = iconv(converter, &input, &length, &output, &room) != (size_t)-1;
    out->length = (size_t)(output - out->bytes);
    iconv_close(converter);
    return converted || error_set(err, ERROR_INPUT, "it is not text; save it as plain UTF-8 text");
}

static char *normalise(const char *text, size_t length, struct error *err)
{
    struct buffer out = {0};
    const char *end = text + length;
    while (text < end) {
        uint32_t code_point = text_next_code_point(&text, end);
        if (code_point == 0) {
            buffer_free(&out);
            error_set(err, ERROR_INPUT, "it holds NUL bytes; save it as plain UTF-8 text");
            return NULL;
        }
        bool begins_crlf = code_point == '\r' && text < end && *text == '\n';
        bool ends_dos_file = code_point == DOS_END_OF_FILE && text == end;
        if (code_point != BYTE_ORDER_MARK && !begins_crlf && !ends_dos_file)
            text_append_code_point(&out, code_point == '\r' ? '\n' : code_point);
    }
    return buffer_take(&out);
}

char *encoding_decode(const char *bytes, size_t length, struct error *err)
{
    if (length == 0)
        return alloc_text("");
    const char *encoding = detect(bytes, length);
    if (!encoding)
        return normalise(bytes, length, err);

    struct buffer utf8 = {0};
    char *text = NULL;
    if (convert(encoding, bytes, length, &utf8, err))
        text = normalise(utf8.bytes, utf8.length, err);
    buffer_free(&utf8);
    return text;
}

/* Word processors and web pages leave the ones beyond ASCII. */
static bool is_space(uint32_t code_point)
{
    static const uint32_t spaces[] = {' ', '\t', '\v', '\f', 0xA0, 0x202F, 0x205F, 0x2060, 0x3000};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (code_point == spaces[i])
            return true;
    }
    return code_point >= 0x2000 && code_point <= 0x200B;
}

static bool is_line_end(uint32_t code_point)
{
    return code_point == '\n' || code_point == 0x85 || code_point == 0x2028 || code_point == 0x2029;
}

char *encoding_simplify_spacing(const char *text)
{
    struct buffer simple = {0};
    const char *end = text + strlen(text);
    while (text < end) {
        uint32_t code_point = text_next_code_point(&text, end);
        if (is_line_end(code_point))
            buffer_append_char(&simple, '\n');
        else
            text_append_code_point(&simple, is_space(code_point) ? ' ' : code_point);
    }
    return buffer_take(&simple);
}
