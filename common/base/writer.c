#include "common/base/writer.h"

#include "common/base/text.h"

#include <float.h>
#include <stdio.h>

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

/* With the fewest digits that give the number back, and never as an integer. */
static void write_real(struct buffer *out, double number)
{
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    writer_raw(out, text, strlen(text));
    if (!strpbrk(text, ".e"))
        buffer_append_text(out, ".0");
}

void writer_json_fields(struct buffer *out, const json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        writer_string(out, key);
        buffer_append_char(out, ':');
        writer_json(out, value);
    }
}

void writer_json(struct buffer *out, const json_t *value)
{
    if (json_is_object(value)) {
        writer_begin_object(out);
        writer_json_fields(out, value);
        writer_end_object(out);
    } else if (json_is_array(value)) {
        writer_begin_array(out);
        for (size_t i = 0; i < json_array_size(value); i++)
            writer_json(out, json_array_get(value, i));
        writer_end_array(out);
    } else if (json_is_string(value)) {
        writer_string_part(out, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        writer_integer(out, json_integer_value(value));
    } else if (json_is_real(value)) {
        write_real(out, json_real_value(value));
    } else if (json_is_boolean(value)) {
        writer_bool(out, json_is_true(value));
    } else {
        writer_null(out);
    }
}
