#include "common/base/csv_header.h"

#include "common/base/text.h"

#include <stdlib.h>

enum {
    /* In a shorter word, one other letter makes another word. */
    SLIP_LEAST_LETTERS = 5,
};

/* Without what people put around the words: "File name*" and "file_name (zip)" give "filename". */
static char *bare_title(const char *title)
{
    char *folded = text_fold_case(title);
    size_t length = 0;
    for (const char *at = folded; *at; at++) {
        size_t remark = *at == '(' ? 1 + strcspn(at + 1, "()") : 0;
        if (remark > 0 && at[remark] == ')')
            at += remark;
        else if (!strchr(" \n_-.:?!*#", *at))
            folded[length++] = *at;
    }
    folded[length] = '\0';
    return folded;
}

/* The place of the first title that is one of `names`, of which the earliest wins. */
static int find_title(const struct string_list *header, const char *names,
                      char *(*simplify)(const char *))
{
    struct string_list wanted = string_list_split(names, '|');
    struct string_list titles = {0};
    for (size_t i = 0; i < header->count; i++)
        string_list_adopt(&titles, simplify(header->items[i]));
    int found = CSV_ABSENT;
    for (size_t name = 0; name < wanted.count && found == CSV_ABSENT; name++) {
        char *simple = simplify(wanted.items[name]);
        for (size_t i = 0; i < titles.count && found == CSV_ABSENT; i++) {
            if (strcmp(titles.items[i], simple) == 0)
                found = (int)i;
        }
        free(simple);
    }
    string_list_free(&titles);
    string_list_free(&wanted);
    return found;
}

int csv_header_find(const struct string_list *header, const char *names)
{
    int place = find_title(header, names, text_fold_case);
    return place != CSV_ABSENT ? place : find_title(header, names, bare_title);
}

void csv_header_place(const struct string_list *header, const struct csv_column *columns,
                      int places[static CSV_MAX_COLUMNS])
{
    for (size_t i = 0; columns[i].names; i++)
        places[i] = csv_header_find(header, columns[i].names);
}

/* Whether they differ by one letter that is wrong, missing, extra or swapped with the next. */
static bool is_slip_of(const char *typed, const char *word)
{
    bool is_long = strlen(word) >= SLIP_LEAST_LETTERS;
    for (; *typed && *typed == *word; word++)
        typed++;
    if (!*typed || !*word)
        return is_long && strlen(typed) + strlen(word) == 1;
    bool is_swapped =
        typed[0] == word[1] && typed[1] == word[0] && strcmp(typed + 2, word + 2) == 0;
    return is_swapped ||
           (is_long && (strcmp(typed + 1, word + 1) == 0 || strcmp(typed + 1, word) == 0 ||
                        strcmp(typed, word + 1) == 0));
}

enum likeness {
    UNLIKE,
    SIMILAR,
    SAME,
};

static enum likeness liken(const char *title, const char *names)
{
    struct string_list words = string_list_split(names, '|');
    enum likeness likeness = UNLIKE;
    for (size_t i = 0; i < words.count && likeness != SAME; i++) {
        bool is_hint = words.items[i][0] == '~';
        char *word = bare_title(words.items[i] + is_hint);
        if (!is_hint && strcmp(title, word) == 0)
            likeness = SAME;
        else if (strstr(title, word) || is_slip_of(title, word))
            likeness = SIMILAR;
        free(word);
    }
    string_list_free(&words);
    return likeness;
}

/* `read` is the title that was taken for the column, or NULL. */
static bool check_title(const char *title, const struct csv_column *column, const char *read,
                        struct error *err)
{
    char *bare = bare_title(title);
    enum likeness likeness = liken(bare, column->names);
    free(bare);
    bool is_vital = column->need == CSV_VITAL;
    int length = (int)strcspn(column->names, "|");
    if (likeness == UNLIKE || (likeness == SIMILAR && read && !is_vital))
        return true;
    if (is_vital && !read)
        return error_set(err, ERROR_INPUT,
                         "the column \"%.60s\" is not understood; call it `%.*s` if it means that, "
                         "and otherwise add an empty column of that name",
                         title, length, column->names);
    if (is_vital && likeness == SAME)
        return error_set(err, ERROR_INPUT,
                         "the columns \"%.60s\" and \"%.60s\" mean the same; keep one", read,
                         title);
    if (read)
        error_warn("the column \"%.60s\" is not read, because \"%.60s\" is", title, read);
    else
        error_warn("the column \"%.60s\" is not read; call it `%.*s` if it means that", title,
                   length, column->names);
    return true;
}

bool csv_header_check_unread(const struct string_list *header, const struct csv_column *columns,
                             struct error *err)
{
    int places[CSV_MAX_COLUMNS];
    csv_header_place(header, columns, places);
    bool is_clear = true;
    for (size_t place = 0; is_clear && place < header->count; place++) {
        bool is_read = false;
        for (size_t i = 0; columns[i].names; i++)
            is_read = is_read || places[i] == (int)place;
        for (size_t i = 0; is_clear && !is_read && columns[i].names; i++) {
            const char *read = places[i] == CSV_ABSENT ? NULL : header->items[places[i]];
            is_clear = check_title(header->items[place], &columns[i], read, err);
        }
    }
    return is_clear;
}
