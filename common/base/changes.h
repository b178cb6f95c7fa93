/*
 * The difference between two JSON values, as JSON. [VALUE] replaces a value or adds one, [] removes
 * a field, and an object holds the changes to some fields or, by their indexes, to some items.
 */
#pragma once

#include <jansson.h>

/* A new reference, or NULL if they are equal. `before` may be NULL. */
json_t *changes_between(const json_t *before, const json_t *after);
/* A new reference that shares what did not change, or NULL if the changes do not fit. */
json_t *changes_apply(const json_t *before, const json_t *changes);
