#include "common/base/changes.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Takes over `change`, which may be NULL. */
static void add(json_t **changes, const char *key, json_t *change)
{
    if (!change)
        return;
    if (!*changes)
        *changes = json_object();
    json_object_set_new_nocheck(*changes, key, change);
}

static json_t *between_objects(const json_t *before, const json_t *after)
{
    json_t *changes = NULL;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)after, key, value)
        add(&changes, key, changes_between(json_object_get(before, key), value));
    json_object_foreach ((json_t *)before, key, value)
        add(&changes, key, json_object_get(after, key) ? NULL : json_array());
    return changes;
}

static json_t *between_arrays(const json_t *before, const json_t *after)
{
    json_t *changes = NULL;
    for (size_t i = 0; i < json_array_size(after); i++) {
        json_t *change = changes_between(json_array_get(before, i), json_array_get(after, i));
        char key[24];
        if (change)
            snprintf(key, sizeof key, "%zu", i);
        add(&changes, key, change);
    }
    return changes;
}

json_t *changes_between(const json_t *before, const json_t *after)
{
    if (json_is_object(before) && json_is_object(after))
        return between_objects(before, after);
    if (json_is_array(before) && json_is_array(after) &&
        json_array_size(before) <= json_array_size(after))
        return between_arrays(before, after);
    return json_equal(before, after) ? NULL : json_pack("[O]", after);
}

static bool change_field(json_t *object, const char *key, const json_t *change)
{
    if (json_is_array(change) && json_array_size(change) == 0)
        return json_object_del(object, key) == 0;
    json_t *value = changes_apply(json_object_get(object, key), change);
    return json_object_set_new(object, key, value) == 0;
}

static bool change_item(json_t *array, const char *key, const json_t *change)
{
    size_t index = strtoul(key, NULL, 10);
    json_t *item = changes_apply(json_array_get(array, index), change);
    if (index == json_array_size(array))
        return json_array_append_new(array, item) == 0;
    return json_array_set_new(array, index, item) == 0;
}

json_t *changes_apply(const json_t *before, const json_t *changes)
{
    if (json_array_size(changes) == 1)
        return json_incref(json_array_get(changes, 0));
    if (!json_is_object(changes) || !(json_is_object(before) || json_is_array(before)))
        return NULL;
    json_t *after = json_copy((json_t *)before);
    const char *key;
    json_t *change;
    json_object_foreach ((json_t *)changes, key, change) {
        if (!(json_is_object(after) ? change_field : change_item)(after, key, change)) {
            json_decref(after);
            return NULL;
        }
    }
    return after;
}
