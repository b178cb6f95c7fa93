#include "referee/grading/scheme_lines.h"

#include "common/base/encoding.h"
#include "common/base/number.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static char *straighten_quotes(const char *text)
{
    struct buffer straight = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code_point = text_next_code_point(&text, end);
        bool is_curly = code_point >= 0x201C && code_point <= 0x201E;
        text_append_code_point(&straight, is_curly ? '"' : code_point);
    }
    return buffer_take(&straight);
}

/* A "#" within a word or within quotes may be part of a path. */
static void cut_comment(char *line)
{
    bool is_quoted = false;
    for (char *at = line; *at; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && strchr("#;", *at) && (at == line || at[-1] == ' ')) {
            *at = '\0';
            return;
        }
    }
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--)
        text[length - 1] = '\0';
    return text;
}

static bool is_enclosed(const char *text, char opening, char closing)
{
    size_t length = strlen(text);
    return length >= 2 && text[0] == opening && text[length - 1] == closing;
}

static char *inside(char *text)
{
    text[strlen(text) - 1] = '\0';
    return trim(text + 1);
}

static char *single_spaced(const char *text)
{
    struct buffer spaced = {0};
    for (; *text; text++) {
        if (text[0] != ' ' || text[1] != ' ')
            buffer_append_char(&spaced, *text);
    }
    return buffer_take(&spaced);
}

static void add_line(struct scheme_lines *lines, struct scheme_line line)
{
    lines->items = alloc_resize(lines->items, lines->count + 1, sizeof line);
    lines->items[lines->count++] = line;
}

static bool split_line(char *text, unsigned number, struct scheme_lines *lines, struct error *err)
{
    cut_comment(text);
    text = trim(text);
    if (!*text)
        return true;
    if (is_enclosed(text, '[', ']')) {
        add_line(lines, (struct scheme_line){number, NULL, single_spaced(inside(text))});
        return true;
    }
    char *sign = strpbrk(text, "=:");
    if (!sign || sign == text || text[0] == '[')
        return error_set(err, ERROR_INPUT,
                         "\"%.60s\" is neither KEY = VALUE nor a part's [NAME]; a comment begins "
                         "with #",
                         text);
    *sign = '\0';
    char *value = trim(sign + 1);
    if (is_enclosed(value, '"', '"') || is_enclosed(value, '\'', '\''))
        value = inside(value);
    if (!*value)
        return error_set(err, ERROR_INPUT, "%.60s has no value", trim(text));
    add_line(lines, (struct scheme_line){number, single_spaced(trim(text)), alloc_text(value)});
    return true;
}

bool scheme_lines_split(const char *text, struct scheme_lines *lines, struct error *err)
{
    AUTO_FREE char *spaced = encoding_simplify_spacing(text);
    AUTO_FREE char *simple = straighten_quotes(spaced);
    char *rest = simple;
    bool split = true;
    for (unsigned number = 1; split && rest; number++)
        split = split_line(strsep(&rest, "\n"), number, lines, err) ||
                error_prefix(err, "line %u", number);
    return split;
}

void scheme_lines_free(struct scheme_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        free(lines->items[i].key);
        free(lines->items[i].value);
    }
    free(lines->items);
    *lines = (struct scheme_lines){0};
}

static int fold(char character)
{
    return character == '-' || character == '_' ? ' ' : tolower((unsigned char)character);
}

bool scheme_word_is(const char *word, const char *name)
{
    for (; *word && fold(*word) == fold(*name); word++)
        name++;
    return !*word && !*name;
}

const char *scheme_key_after(const char *key, const char *first)
{
    size_t length = strlen(first);
    bool follows = strncasecmp(key, first, length) == 0 && fold(key[length]) == ' ';
    return follows && key[length + 1] ? key + length + 1 : NULL;
}

struct string_list scheme_words(const char *value, const char *separators)
{
    struct string_list words = {0};
    while (*(value += strspn(value, separators))) {
        size_t length = strcspn(value, separators);
        string_list_adopt(&words, alloc_text_part(value, length));
        value += length;
    }
    return words;
}

/* "1,000" is a thousand to some and one to others. */
static bool may_group_thousands(const char *value, unsigned decimals)
{
    const char *mark = strpbrk(value, decimals == 0 ? ",." : ",");
    return mark && mark != value && value[0] != '0' && strlen(mark + 1) == 3;
}

bool scheme_number(const char *value, unsigned decimals, int64_t least, int64_t most,
                   int64_t *scaled, struct error *err)
{
    enum number_status status = number_parse(value, decimals, scaled);
    if (status != NUMBER_INVALID && may_group_thousands(value, decimals))
        return error_set(err, ERROR_INPUT, "%.40s reads two ways; write it without the separator",
                         value);
    if (status == NUMBER_OK && *scaled >= least && *scaled <= most)
        return true;
    AUTO(buffer) range = {0};
    buffer_append_decimal(&range, least, decimals);
    buffer_append_text(&range, " to ");
    buffer_append_decimal(&range, most, decimals);
    if (status == NUMBER_ROUNDED && decimals > 0)
        buffer_printf(&range, " with up to %u decimals", decimals);
    return error_set(err, ERROR_INPUT, "give a %snumber from %s, not \"%.40s\"",
                     decimals ? "" : "whole ", buffer_text(&range), value);
}
