/* The part of name.h that compares names. */
#include "common/base/name.h"

#include "common/base/text.h"

#include <stdlib.h>

bool name_is_taken(const struct string_list *taken, const char *name)
{
    for (size_t i = 0; i < taken->count; i++) {
        if (text_equal_ignoring_case(taken->items[i], name))
            return true;
    }
    return false;
}

const char *name_claim(struct string_list *taken, const char *name)
{
    char *claimed = alloc_text(name);
    for (unsigned number = 2; name_is_taken(taken, claimed); number++) {
        free(claimed);
        claimed = name_with_number(name, number);
    }
    string_list_adopt(taken, claimed);
    return claimed;
}
