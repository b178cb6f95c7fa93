#include "common/base/string_list.h"

#include "common/base/alloc.h"

#include <stdlib.h>
#include <string.h>

void string_list_adopt(struct string_list *list, char *text)
{
    bool count_is_power_of_two = (list->count & (list->count - 1)) == 0;
    if (count_is_power_of_two)
        list->items = alloc_resize(list->items, 2 * list->count + 2, sizeof *list->items);
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void string_list_add(struct string_list *list, const char *text)
{
    string_list_adopt(list, alloc_text(text));
}

void string_list_add_all(struct string_list *list, const struct string_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        string_list_add(list, more->items[i]);
}

void string_list_add_words(struct string_list *list, const char *text)
{
    AUTO(string_list) words = string_list_split(text, ' ');
    string_list_add_all(list, &words);
}

bool string_list_has(const struct string_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0)
            return true;
    }
    return false;
}

static int compare_items(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void string_list_sort(struct string_list *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_items);
}

void string_list_free(struct string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct string_list){0};
}

struct string_list string_list_split(const char *text, char separator)
{
    struct string_list list = {0};
    for (;;) {
        const char *end = strchrnul(text, separator);
        string_list_adopt(&list, alloc_text_part(text, (size_t)(end - text)));
        if (*end == '\0')
            return list;
        text = end + 1;
    }
}
