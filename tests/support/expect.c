#include "tests/support/expect.h"

#include "common/base/string_list.h"
#include "common/base/writer.h"

#include <stdlib.h>

static const char *replace_all(struct buffer *text, char from, char to)
{
    for (size_t i = 0; i < text->length; i++) {
        if (text->bytes[i] == from)
            text->bytes[i] = to;
    }
    return buffer_text(text);
}

const char *requoted(const char *text)
{
    static struct buffer copy;
    copy.length = 0;
    buffer_append_text(&copy, text);
    return replace_all(&copy, '\'', '"');
}

json_t *json_of(const char *text)
{
    json_t *value = json_loads(requoted(text), JSON_DECODE_ANY, NULL);
    cr_assert_not_null(value, "not JSON: %s", text);
    return value;
}

json_t *at(const json_t *root, const char *path)
{
    json_t *value = (json_t *)root;
    struct string_list steps = string_list_split(path, '.');
    for (size_t i = 0; i < steps.count; i++) {
        long index = strtol(steps.items[i], NULL, 10);
        if (json_is_array(value))
            value = json_array_get(value, (size_t)index + (index < 0 ? json_array_size(value) : 0));
        else
            value = json_object_get(value, steps.items[i]);
    }
    string_list_free(&steps);
    return value;
}

const char *spelled(const json_t *value)
{
    static struct buffer text;
    if (!value)
        return "missing";
    text.length = 0;
    writer_json(&text, value);
    return replace_all(&text, '"', '\'');
}
