/* Growing bytes. A zeroed buffer is empty and ready. */
#pragma once

#include "common/base/alloc.h"

#include <stdint.h>
#include <string.h>

struct buffer {
    char *bytes;
    size_t length;
    size_t capacity;
};

void buffer_grow(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);

/* Room for `extra` more bytes and a terminator. Add to `length` what was written there. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->length <= extra)
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->length;
}

static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

static inline void buffer_append_char(struct buffer *buffer, char character)
{
    *buffer_reserve(buffer, 1) = character;
    buffer->length++;
}

void buffer_append_integer(struct buffer *buffer, int64_t number);
/* Writes scaled / 10^decimals exactly, without trailing zeros: (7500, 3) gives 7.5. */
void buffer_append_decimal(struct buffer *buffer, int64_t scaled, unsigned decimals);
void buffer_repeat(struct buffer *buffer, char character, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_drop_front(struct buffer *buffer, size_t count);

/* The content as a string, valid until the buffer next changes. */
const char *buffer_text(struct buffer *buffer);
/* The content as a string that the caller frees. The buffer is left empty. */
char *buffer_take(struct buffer *buffer);
