/*
 * Compact JSON, streamed into a buffer. Building a jansson tree for each turn would cost several
 * times the round trip to the bot.
 *
 * The writer keeps no state: the buffer's last byte tells whether a comma is due. Keys are
 * literals of ours, and are not escaped.
 */
#pragma once

#include "common/base/buffer.h"

#include <jansson.h>
#include <stdbool.h>

static inline void writer_separate(struct buffer *out)
{
    if (out->length == 0)
        return;
    char last = out->bytes[out->length - 1];
    if (last != '{' && last != '[' && last != ':' && last != '\n')
        buffer_append_char(out, ',');
}

static inline void writer_key(struct buffer *out, const char *key)
{
    writer_separate(out);
    buffer_append_char(out, '"');
    buffer_append_text(out, key);
    buffer_append_text(out, "\":");
}

/* Text that is JSON already: one value, or several with commas between them. */
static inline void writer_raw(struct buffer *out, const char *json, size_t length)
{
    if (length == 0)
        return;
    writer_separate(out);
    buffer_append(out, json, length);
}

static inline void writer_begin_object(struct buffer *out)
{
    writer_raw(out, "{", 1);
}

static inline void writer_end_object(struct buffer *out)
{
    buffer_append_char(out, '}');
}

static inline void writer_begin_array(struct buffer *out)
{
    writer_raw(out, "[", 1);
}

static inline void writer_end_array(struct buffer *out)
{
    buffer_append_char(out, ']');
}

static inline void writer_integer(struct buffer *out, int64_t number)
{
    writer_separate(out);
    if (number >= 0 && number <= 9)
        buffer_append_char(out, (char)('0' + number));
    else
        buffer_append_integer(out, number);
}

void writer_null(struct buffer *out);
void writer_bool(struct buffer *out, bool value);
/* scaled / 10^decimals, exactly. */
void writer_decimal(struct buffer *out, int64_t scaled, unsigned decimals);
/* NULL is written as null, and a byte that is not UTF-8 as U+FFFD. */
void writer_string(struct buffer *out, const char *text);
void writer_string_part(struct buffer *out, const char *text, size_t length);
/* `value` is borrowed. Its numbers read back exactly. */
void writer_json(struct buffer *out, const json_t *value);
/* An object's fields, without the braces. */
void writer_json_fields(struct buffer *out, const json_t *object);

static inline void writer_integer_field(struct buffer *out, const char *key, int64_t number)
{
    writer_key(out, key);
    writer_integer(out, number);
}

static inline void writer_bool_field(struct buffer *out, const char *key, bool value)
{
    writer_key(out, key);
    writer_bool(out, value);
}

static inline void writer_string_field(struct buffer *out, const char *key, const char *text)
{
    writer_key(out, key);
    writer_string(out, text);
}
