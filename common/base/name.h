/* The names of bots and people. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

enum {
    NAME_MAX_CHARACTERS = 64,
    NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1,
};

bool name_check(const char *name, struct error *err);
/* The nearest thing to `text` that name_check accepts. The caller frees it. */
char *name_from_text(const char *text);
/* `name`, shortened if need be, with "-2" or the like after it. The caller frees it. */
char *name_with_number(const char *name, unsigned number);
/* The same, with " (TAG)". */
char *name_with_tag(const char *name, const char *tag);
/* Adds `name` to `taken`, numbered if it is there already in any letter case, and returns it. */
const char *name_claim(struct string_list *taken, const char *name);
bool name_is_taken(const struct string_list *taken, const char *name);
