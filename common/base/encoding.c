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

/* Walks the bytes beside their decoded text. */
struct source {
    const char *at;
    const char *end;
    bool is_utf8;
    size_t unit;     /* 2 for UTF-16 */
    size_t low_byte; /* of a unit */
};

static bool skip_unit(struct source *source, unsigned value)
{
    const unsigned char *at = (const unsigned char *)source->at;
    bool is_next = source->at < source->end && at[source->low_byte] == (value & 0xFF) &&
                   (source->unit == 1 ? 0 : at[1 - source->low_byte]) == value >> 8;
    source->at += is_next ? source->unit : 0;
    return is_next;
}

static void skip_text(struct source *source, const char *text, const char *end)
{
    while (text < end) {
        const char *start = text;
        uint32_t code_point = text_next_code_point(&text, end);
        if (code_point == '\n') {
            skip_unit(source, '\r');
            skip_unit(source, '\n');
        } else if (source->is_utf8) {
            source->at += text - start;
        } else {
            source->at += code_point > UINT16_MAX ? 2 * source->unit : source->unit;
        }
    }
}

void encoding_edit(const struct buffer *bytes, const char *text, const struct text_edit *edits,
                   size_t count, struct buffer *out)
{
    const char *encoding = encoding_of(bytes->bytes, bytes->length);
    struct source source = {
        .at = bytes->bytes,
        .end = bytes->bytes + bytes->length,
        .is_utf8 = strcmp(encoding, "UTF-8") == 0,
        .unit = text_starts_with(encoding, "UTF-16") ? 2 : 1,
        .low_byte = strcmp(encoding, "UTF-16BE") == 0,
    };
    const char *copied = source.at;
    if (source.is_utf8 && text_starts_with(source.at, BYTE_ORDER_MARK))
        source.at += strlen(BYTE_ORDER_MARK);
    skip_unit(&source, L'\uFEFF');
    for (size_t i = 0; i < count; i++) {
        skip_text(&source, text + (i > 0 ? edits[i - 1].end : 0), text + edits[i].start);
        buffer_append(out, copied, (size_t)(source.at - copied));
        for (const char *ascii = edits[i].text; *ascii; ascii++) {
            char unit[2] = {0};
            unit[source.low_byte] = *ascii;
            buffer_append(out, unit, source.unit);
        }
        skip_text(&source, text + edits[i].start, text + edits[i].end);
        copied = source.at;
    }
    buffer_append(out, copied, (size_t)(source.end - copied));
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
