/* What the text after the colon selects, and the text that selects a given bot. */
#pragma once

#include "common/entry/candidate.h"

struct selection {
    const struct candidate **items;
    size_t count;
};

/* Those that `select` fits best. For NULL, the surest that may play unasked. Free its items. */
struct selection selection_make(const struct candidates *list, const char *select);
/* The class or function that `select` may name: what follows its last colon, or all of it. */
const char *selection_member(const char *select);
/* A short text that selects this one and no other. The caller frees it. */
char *selection_choice_of(const struct candidates *list, const struct candidate *candidate);
/* What a person would call it: its package folder, or its file without the ending. Likewise. */
char *selection_home_of(const struct candidate *candidate);
