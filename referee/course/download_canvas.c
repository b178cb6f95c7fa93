/* Canvas's names: NAME_[LATE_]USER_FILE_ORIGINAL, or [LATE_]anon_ID_FILE_ORIGINAL. */
#include "referee/course/download_layout.h"

#include "common/entry/contents.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 18,
    /* With no name before them, two short numbers are more likely a date. */
    NAMELESS_LEAST_DIGITS = 3,
    SEARCHED_MAX_BYTES = 1 << 20,
};

static size_t number_length(const char *text)
{
    size_t length = strspn(text, "0123456789");
    return text[0] != '0' && text[length] == '_' && length <= MOST_DIGITS ? length : 0;
}

/* From the id on. A typed text or a link has no file id. */
static bool parse_rest(struct download_item *item, const char *id, size_t id_length,
                       size_t least_digits)
{
    if (id_length < least_digits || id[id_length] != '_')
        return false;
    const char *rest = id + id_length + 1;
    size_t digits = number_length(rest);
    bool is_file = digits >= least_digits && rest[digits + 1];
    if (!is_file && strcmp(rest, "text.html") != 0 && strcmp(rest, "link.html") != 0)
        return false;
    item->id = alloc_text_part(id, id_length);
    item->file_id = is_file ? strtoll(rest, NULL, 10) : 0;
    item->original = alloc_text(is_file ? rest + digits + 1 : rest);
    return true;
}

/* Older versions write it in small letters. */
static const char *after_late(const char *text)
{
    return text + (strncasecmp(text, "late_", strlen("late_")) == 0 ? strlen("late_") : 0);
}

static bool parse_anonymous(struct download_item *item)
{
    const char *id = after_late(item->name);
    item->is_late = id != item->name;
    if (strncmp(id, "anon_", strlen("anon_")) != 0)
        return parse_rest(item, id, number_length(id), NAMELESS_LEAST_DIGITS);
    id += strlen("anon_");
    return parse_rest(item, id, strcspn(id, "_"), 1);
}

/* Canvas writes a name in small letters, and keeps no space or punctuation of it. */
static bool is_in_name(char byte)
{
    return !isascii(byte) || islower(byte) || isdigit(byte) || byte == '_' || byte == '-';
}

void canvas_parse_name(struct download_item *item)
{
    if (parse_anonymous(item)) {
        item->owner = alloc_text("anonymous");
        return;
    }
    for (const char *end = item->name; !item->owner && is_in_name(*end); end++) {
        if (*end != '_' || end == item->name)
            continue;
        const char *id = after_late(end + 1);
        item->is_late = id != end + 1;
        if (parse_rest(item, id, number_length(id), 1))
            item->owner = alloc_text_part(item->name, (size_t)(end - item->name));
    }
}

/* Canvas makes a name that a student uses again into team-1.zip or team.tar-1.gz. */
static char *without_counter(const char *name)
{
    static const char counted[] = "^.+(-([1-9][0-9]?|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}))"
                                  "(\\.[A-Za-z0-9]+)*$";
    regex_t pattern;
    regmatch_t found[2];
    regcomp(&pattern, counted, REG_EXTENDED);
    bool is_counted = regexec(&pattern, name, COUNT_OF(found), found, 0) == 0;
    regfree(&pattern);
    return is_counted ? alloc_printf("%.*s%s", (int)found[1].rm_so, name, name + found[1].rm_eo)
                      : alloc_text(name);
}

/* As source("part-1.R") does: then the number is the student's own. */
static bool is_mentioned(const struct download_item *item, const struct download_item *items,
                         size_t count)
{
    bool found = false;
    char *text = alloc_zeroed(SEARCHED_MAX_BYTES, 1);
    for (const struct download_item *other = items; !found && other < items + count; other++) {
        contents_peek(other->path, text, SEARCHED_MAX_BYTES);
        found = other != item && strstr(text, item->original);
    }
    free(text);
    return found;
}

/*
 * Of files that differ only by a counter, the latest is a new version if one of them has none, and
 * it then takes the plain name. Otherwise they are a series of the student's own, and this returns
 * false.
 */
static bool settle_file(struct download_item *items, size_t count, const struct string_list *plain,
                        size_t index)
{
    bool has_plain = false;
    bool has_others = false;
    bool has_later = false;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(plain->items[i], plain->items[index]) != 0)
            continue;
        has_plain |= strcmp(items[i].original, plain->items[i]) == 0;
        has_others |= strcmp(items[i].original, items[index].original) != 0;
        has_later |= i > index;
    }
    items[index].is_ignored = has_later && (has_plain || !has_others);
    return has_plain || !has_others;
}

void canvas_settle_files(struct download_item *items, size_t count)
{
    struct string_list plain = {0};
    for (size_t i = 0; i < count; i++) {
        string_list_adopt(&plain, without_counter(items[i].original));
        if (strcmp(plain.items[i], items[i].original) != 0 &&
            is_mentioned(&items[i], items, count)) {
            free(plain.items[i]);
            plain.items[i] = alloc_text(items[i].original);
        }
    }
    bool *is_series = alloc_zeroed(count, sizeof *is_series);
    for (size_t i = 0; i < count; i++)
        is_series[i] = !settle_file(items, count, &plain, i);
    for (size_t i = 0; i < count; i++) {
        if (!is_series[i]) {
            free(items[i].original);
            items[i].original = alloc_text(plain.items[i]);
        }
    }
    free(is_series);
    string_list_free(&plain);
}
