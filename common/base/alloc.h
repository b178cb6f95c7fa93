/* Allocation that cannot fail: out of memory ends the process. Free the results with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/*
 * For a local that is freed as its block ends: a pointer by free(), and a `struct type` by
 * type_free(). Give it a value where it is declared. For JSON, jansson has json_auto_t.
 */
#define AUTO_FREE __attribute__((cleanup(alloc_free_local)))
#define AUTO(type) __attribute__((cleanup(type##_free))) struct type

static inline void alloc_free_local(void *pointer)
{
    free(*(void **)pointer);
}

void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *alloc_text(const char *text) __attribute__((returns_nonnull));
char *alloc_text_part(const char *text, size_t length) __attribute__((returns_nonnull));
char *alloc_printf(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
