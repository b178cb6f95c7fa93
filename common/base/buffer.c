#include "common/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 128,
    INTEGER_MAX_CHARS = 20,
};

void buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->capacity ? buffer->capacity : FIRST_CAPACITY;
    while (capacity - buffer->length <= extra)
        capacity *= 2;
    buffer->bytes = alloc_resize(buffer->bytes, capacity, 1);
    buffer->capacity = capacity;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

static uint64_t append_sign(struct buffer *buffer, int64_t number)
{
    if (number >= 0)
        return (uint64_t)number;
    buffer_append_char(buffer, '-');
    return -(uint64_t)number;
}

static void append_digits(struct buffer *buffer, uint64_t number)
{
    size_t count = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        count++;
    char *digits = buffer_reserve(buffer, INTEGER_MAX_CHARS);
    for (size_t place = count; place-- > 0; number /= 10)
        digits[place] = (char)('0' + number % 10);
    buffer->length += count;
}

void buffer_append_integer(struct buffer *buffer, int64_t number)
{
    append_digits(buffer, append_sign(buffer, number));
}

void buffer_append_decimal(struct buffer *buffer, int64_t scaled, unsigned decimals)
{
    uint64_t unit = 1;
    for (unsigned i = 0; i < decimals; i++)
        unit *= 10;
    uint64_t magnitude = append_sign(buffer, scaled);
    append_digits(buffer, magnitude / unit);

    uint64_t fraction = magnitude % unit;
    if (fraction)
        buffer_append_char(buffer, '.');
    while (fraction && unit > 1) {
        unit /= 10;
        buffer_append_char(buffer, (char)('0' + fraction / unit));
        fraction %= unit;
    }
}

void buffer_repeat(struct buffer *buffer, char character, size_t count)
{
    memset(buffer_reserve(buffer, count), character, count);
    buffer->length += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;

    va_start(arguments, format);
    vsnprintf(buffer_reserve(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->length += (size_t)length;
}

void buffer_drop_front(struct buffer *buffer, size_t count)
{
    if (count == 0)
        return;
    buffer->length -= count;
    memmove(buffer->bytes, buffer->bytes + count, buffer->length);
}

const char *buffer_text(struct buffer *buffer)
{
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->bytes;
}

char *buffer_take(struct buffer *buffer)
{
    buffer_text(buffer);
    char *text = buffer->bytes;
    *buffer = (struct buffer){0};
    return text;
}
