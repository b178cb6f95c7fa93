#include "common/base/name.h"

#include "common/base/text.h"

#include <stdio.h>

bool name_check(const char *name, struct error *err)
{
    const char *end = name + strlen(name);
    if (!text_is_utf8(name, (size_t)(end - name)))
        return error_set(err, ERROR_INPUT, "a name must be UTF-8 text");
    size_t count = text_count_characters(name);
    if (count < 1 || count > NAME_MAX_CHARACTERS)
        return error_set(err, ERROR_INPUT, "a name has 1 to %d characters, not %zu",
                         NAME_MAX_CHARACTERS, count);
    while (name < end) {
        if (text_is_control(text_next_code_point(&name, end)))
            return error_set(err, ERROR_INPUT, "a name may hold no control character");
    }
    return true;
}

static void append_characters(struct buffer *name, const char *text, size_t most)
{
    const char *end = text + strlen(text);
    for (size_t count = 0; text < end && count < most; count++) {
        uint32_t code_point = text_next_code_point(&text, end);
        text_append_code_point(name, text_is_control(code_point) ? '_' : code_point);
    }
}

char *name_from_text(const char *text)
{
    struct buffer name = {0};
    append_characters(&name, *text ? text : "bot", NAME_MAX_CHARACTERS);
    return buffer_take(&name);
}

char *name_with_number(const char *name, unsigned number)
{
    char suffix[16];
    int suffix_length = snprintf(suffix, sizeof suffix, "-%u", number);
    struct buffer numbered = {0};
    append_characters(&numbered, name, (size_t)(NAME_MAX_CHARACTERS - suffix_length));
    buffer_append_text(&numbered, suffix);
    return buffer_take(&numbered);
}

char *name_with_tag(const char *name, const char *tag)
{
    AUTO(buffer) suffix = {0};
    buffer_append_text(&suffix, " (");
    append_characters(&suffix, tag, NAME_MAX_CHARACTERS / 2);
    buffer_append_text(&suffix, ")");
    struct buffer tagged = {0};
    append_characters(&tagged, name,
                      NAME_MAX_CHARACTERS - text_count_characters(buffer_text(&suffix)));
    buffer_append_text(&tagged, buffer_text(&suffix));
    return buffer_take(&tagged);
}
