/* JSON values with commas between them. The last may not have come in whole yet. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/lines.h"

struct json_list {
    struct buffer text;
    struct buffer ends; /* a size_t for each value that has been found */
};

size_t json_list_count(const struct json_list *json_list);
/* Where that value begins in the text. The count gives the first that has not been found. */
size_t json_list_start(const struct json_list *json_list, size_t index);
struct span json_list_item(const struct json_list *json_list, size_t index);
void json_list_mark_end(struct json_list *json_list, size_t end);
/* Takes in more of a source that only grows, but not too much at once. False if some is left. */
bool json_list_copy(struct json_list *json_list, const struct buffer *source);
void json_list_free(struct json_list *json_list);
