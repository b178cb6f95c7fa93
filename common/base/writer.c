#include "common/base/writer.h"

#include "common/base/text.h"

void writer_null(struct buffer *out)
{
    writer_raw(out, "null", 4);
}

void writer_bool(struct buffer *out, bool value)
{
    writer_separate(out);
    buffer_append_text(out, value ? "true" : "false");
}

void writer_decimal(struct buffer *out, int64_t scaled, unsigned decimals)
{
    writer_separate(out);
    buffer_append_decimal(out, scaled, decimals);
}

void writer_string(struct buffer *out, const char *text)
{
    if (text)
        writer_string_part(out, text, strlen(text));
    else
        writer_null(out);
}

static void append_escaped(struct buffer *out, uint32_t code_point)
{
    if (code_point == '"' || code_point == '\\')
        buffer_printf(out, "\\%c", (char)code_point);
    else if (code_point == '\n')
        buffer_append_text(out, "\\n");
    else if (code_point == 0) /* jansson refuses \u0000, and our records must load again */
        text_append_code_point(out, TEXT_REPLACEMENT);
    else if (text_is_control(code_point))
        buffer_printf(out, "\\u%04x", code_point);
    else
        text_append_code_point(out, code_point);
}

static bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

void writer_string_part(struct buffer *out, const char *text, size_t length)
{
    const char *end = text + length;
    writer_raw(out, "\"", 1);
    while (text < end) {
        const char *run = text;
        while (text < end && is_plain(*text))
            text++;
        buffer_append(out, run, (size_t)(text - run));
        if (text < end)
            append_escaped(out, text_next_code_point(&text, end));
    }
    buffer_append_char(out, '"');
}

static int append_dumped(const char *bytes, size_t length, void *out)
{
    buffer_append(out, bytes, length);
    return 0;
}

void writer_json(struct buffer *out, const json_t *value)
{
    if (!value) {
        writer_null(out);
        return;
    }
    writer_separate(out);
    json_dump_callback(value, append_dumped, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}
