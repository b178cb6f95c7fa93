#include "referee/web/json_list.h"

#include <string.h>

enum {
    MOST_COPIED_BYTES = 256 * 1024,
};

size_t json_list_count(const struct json_list *json_list)
{
    return json_list->ends.length / sizeof(size_t);
}

size_t json_list_start(const struct json_list *json_list, size_t index)
{
    return index == 0 ? 0 : ((const size_t *)json_list->ends.bytes)[index - 1] + 1;
}

struct span json_list_item(const struct json_list *json_list, size_t index)
{
    size_t start = json_list_start(json_list, index);
    return (struct span){json_list->text.bytes + start,
                         json_list_start(json_list, index + 1) - 1 - start};
}

void json_list_mark_end(struct json_list *json_list, size_t end)
{
    buffer_append(&json_list->ends, &end, sizeof end);
}

/* Stops before a comma, so that no number is cut. */
bool json_list_copy(struct json_list *json_list, const struct buffer *source)
{
    size_t length = source->length - json_list->text.length;
    if (length == 0)
        return true;
    const char *fresh = source->bytes + json_list->text.length;
    const char *comma = length > MOST_COPIED_BYTES ? memrchr(fresh, ',', MOST_COPIED_BYTES) : NULL;
    buffer_append(&json_list->text, fresh, comma ? (size_t)(comma - fresh) : length);
    return !comma;
}

void json_list_free(struct json_list *json_list)
{
    buffer_free(&json_list->text);
    buffer_free(&json_list->ends);
}
