#include "common/base/index.h"

#include <search.h>
#include <stdlib.h>

void *index_find(void *const *index, const void *key, index_order order)
{
    void *const *found = tfind(key, index, order);
    return found ? *found : NULL;
}

void index_add(void **index, const void *item, index_order order)
{
    if (!tsearch(item, index, order))
        abort();
}

void index_remove(void **index, const void *item, index_order order)
{
    tdelete(item, index, order);
}

void index_free(void **index, void (*release)(void *item))
{
    tdestroy(*index, release);
    *index = NULL;
}
