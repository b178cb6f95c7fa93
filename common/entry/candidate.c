#include "common/entry/candidate.h"

#include "common/base/alloc.h"

#include <stdlib.h>

struct candidate *candidates_add(struct candidates *list, enum candidate_rank rank,
                                 const char *file, const char *member)
{
    list->items = alloc_resize(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count] =
        (struct candidate){.rank = rank, .file = alloc_text(file), .member = alloc_text(member)};
    return &list->items[list->count++];
}

void candidates_free(struct candidates *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].file);
        free(list->items[i].member);
        free(list->items[i].path);
        json_decref(list->items[i].details);
    }
    free(list->items);
    free(list->reason);
}
