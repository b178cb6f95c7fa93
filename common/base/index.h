/* An ordered index of items that it does not own, on libc's balanced tree. NULL is an empty one. */
#pragma once

typedef int (*index_order)(const void *left, const void *right);

/* The item that is equal to `key`, or NULL. */
void *index_find(void *const *index, const void *key, index_order order);
/* No equal item is there yet. */
void index_add(void **index, const void *item, index_order order);
void index_remove(void **index, const void *item, index_order order);
/* Empties it, and gives each item to `release`. */
void index_free(void **index, void (*release)(void *item));
