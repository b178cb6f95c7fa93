#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The length of the well-formed sequence at `text`, or 0. */
static size_t decode(const char *text, size_t available, uint32_t *code_point)
{
    static const uint32_t least_for_length[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];
    if (lead < 0x80) {
        *code_point = lead;
        return 1;
    }
    if (lead < 0xC0 || lead >= 0xF8)
        return 0;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (length > available)
        return 0;

    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i]))
            return 0;
        value = value << 6 | ((unsigned char)text[i] & 0x3F);
    }
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < least_for_length[length] || value > 0x10FFFF || surrogate)
        return 0;
    *code_point = value;
    return length;
}

uint32_t text_next_code_point(const char **cursor, const char *end)
{
    uint32_t code_point = TEXT_REPLACEMENT;
    size_t length = decode(*cursor, (size_t)(end - *cursor), &code_point);
    *cursor += length ? length : 1;
    return code_point;
}

void text_append_code_point(struct buffer *out, uint32_t code_point)
{
    static const unsigned char lead_for_trail[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned trail = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_append_char(out, (char)(lead_for_trail[trail] | code_point >> (6 * trail)));
    while (trail-- > 0)
        buffer_append_char(out, (char)(0x80 | (code_point >> (6 * trail) & 0x3F)));
}

bool text_is_utf8(const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t code_point;
        size_t step = decode(text + at, length - at, &code_point);
        if (step == 0)
            return false;
        at += step;
    }
    return true;
}

bool text_is_control(uint32_t code_point)
{
    bool reorders_text = (code_point >= 0x2028 && code_point <= 0x202E) ||
                         (code_point >= 0x2066 && code_point <= 0x2069);
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) || reorders_text;
}

size_t text_count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !is_continuation(*text);
    return count;
}

void text_copy(char *destination, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    while (length > 0 && is_continuation(text[length]))
        length--;
    memmove(destination, text, length);
    destination[length] = '\0';
}

void text_append_printable(struct buffer *out, const char *text, size_t length,
                           enum text_layout layout)
{
    const char *end = text + length;
    while (text < end) {
        uint32_t code_point = text_next_code_point(&text, end);
        bool is_layout = code_point == '\n' || code_point == '\t';
        if (!text_is_control(code_point) || (is_layout && layout == TEXT_MANY_LINES))
            text_append_code_point(out, code_point);
        else if (is_layout)
            buffer_append_char(out, ' ');
        else if (code_point <= 0xFF)
            buffer_printf(out, "\\x%02x", code_point);
        else
            buffer_printf(out, "\\u%04x", code_point);
    }
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

void text_list_add(struct buffer *list, const char *item)
{
    if (list->length > 0)
        buffer_append_text(list, ", ");
    buffer_append_text(list, item);
}

void text_append_shell_word(struct buffer *command, const char *word)
{
    bool is_plain = *word != '\0';
    for (const char *at = word; *at; at++)
        is_plain = is_plain && (isalnum((unsigned char)*at) || strchr("+,-./:=@_", *at));
    if (is_plain) {
        buffer_printf(command, " %s", word);
        return;
    }
    buffer_append_text(command, " '");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_append_text(command, "'\\''");
        else
            buffer_append_char(command, *word);
    }
    buffer_append_char(command, '\'');
}
