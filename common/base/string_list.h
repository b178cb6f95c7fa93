/* A growing list of strings that it owns. A zeroed list is empty and ready. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct string_list {
    char **items; /* ends with NULL once anything was added, so it serves as an argv */
    size_t count;
};

void string_list_add(struct string_list *list, const char *text);
/* Takes over an allocated string. */
void string_list_adopt(struct string_list *list, char *text);
void string_list_add_all(struct string_list *list, const struct string_list *more);
/* Each piece between single spaces. */
void string_list_add_words(struct string_list *list, const char *text);
bool string_list_has(const struct string_list *list, const char *text);
/* By bytes, so the same on every machine. */
void string_list_sort(struct string_list *list);
void string_list_free(struct string_list *list);

/* The pieces between separators, empty ones too. */
struct string_list string_list_split(const char *text, char separator);
