#include "common/base/cli.h"

#include "common/base/number.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdarg.h>

enum {
    HELP_COLUMN = 26,
    HELP_WIDTH = 100,
    LARGEST_COUNT = 1000000000,
};

struct found_option {
    const struct cli_option *option;
    void *field;
};

static bool is_named(const struct cli_option *option, const char *word, size_t length)
{
    if (word[1] != '-')
        return option->letter == word[1];
    return strlen(option->name) == length - 2 && strncmp(option->name, word + 2, length - 2) == 0;
}

static struct found_option find_option(const struct cli_syntax *syntax, const char *word,
                                       size_t length)
{
    for (size_t i = 0; i < CLI_MAX_GROUPS && syntax->groups[i].options; i++) {
        const struct cli_group *group = &syntax->groups[i];
        for (const struct cli_option *option = group->options; option->name; option++) {
            if (is_named(option, word, length))
                return (struct found_option){option, (char *)group->config + option->offset};
        }
    }
    return (struct found_option){0};
}

static bool apply_fallbacks(const struct cli_syntax *syntax, struct error *err)
{
    for (size_t i = 0; i < CLI_MAX_GROUPS && syntax->groups[i].options; i++) {
        const struct cli_group *group = &syntax->groups[i];
        for (const struct cli_option *option = group->options; option->name; option++) {
            void *field = (char *)group->config + option->offset;
            if (option->fallback && !option->parse(option->fallback, field, err))
                return false;
        }
    }
    return true;
}

static bool looks_like_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

static bool apply(struct found_option found, const char *value, struct error *err)
{
    return found.option->parse(value, found.field, err) ||
           error_prefix(err, "--%s", found.option->name);
}

/* Parses the option that `word` names. Sets *took_next if `next` was its value. */
static bool parse_option(const struct cli_syntax *syntax, const char *word, const char *next,
                         bool *took_next, struct error *err)
{
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    struct found_option found = find_option(syntax, word, length);
    if (!found.option)
        return cli_refuse(syntax, err, "there is no option %.*s", (int)length, word);

    const char *attached = word[length] ? word + length + (word[length] == '=') : NULL;
    if (!found.option->value_name && attached && !is_long && word[length] != '=') {
        char rest[64];
        snprintf(rest, sizeof rest, "-%s", attached);
        return apply(found, NULL, err) && parse_option(syntax, rest, next, took_next, err);
    }
    if (!found.option->value_name && attached)
        return cli_refuse(syntax, err, "--%s takes no value", found.option->name);
    if (!found.option->value_name || attached)
        return apply(found, attached, err);

    *took_next = next && !looks_like_option(next);
    if (!*took_next && !found.option->implied)
        return cli_refuse(syntax, err, "--%s needs a value: --%s %s", found.option->name,
                          found.option->name, found.option->value_name);
    return apply(found, *took_next ? next : found.option->implied, err);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool cli_parse(const struct cli_syntax *syntax, int argc, char **argv, struct string_list *words,
               struct error *err)
{
    if (!apply_fallbacks(syntax, err))
        return false;
    bool options_ended = false;
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        if (options_ended || !looks_like_option(word)) {
            string_list_add(words, word);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (asks_for_help(word)) {
            cli_print_help(syntax, stdout);
            err->code = ERROR_NONE;
            return false;
        } else {
            bool took_next = false;
            if (!parse_option(syntax, word, i + 1 < argc ? argv[i + 1] : NULL, &took_next, err))
                return false;
            i += took_next;
        }
    }
    return true;
}

const char *cli_peek(const struct cli_syntax *syntax, int argc, char **argv,
                     const struct cli_option *options, void *config)
{
    const struct cli_syntax wanted = {.command = "", .groups = {{NULL, options, config}}};
    const char *first = NULL;
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        const char *next = i + 1 < argc ? argv[i + 1] : NULL;
        if (strcmp(word, "--") == 0)
            return first ? first : next;
        if (!looks_like_option(word)) {
            first = first ? first : word;
            continue;
        }
        size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
        const struct cli_option *option = find_option(syntax, word, length).option;
        bool takes_value = option ? option->value_name != NULL : !asks_for_help(word);
        struct error ignored; /* cli_parse will meet it again */
        parse_option(&wanted, word, next, &(bool){false}, &ignored);
        i += takes_value && !word[length] && next && !looks_like_option(next);
    }
    return first;
}

static void print_wrapped(const char *text, int column, FILE *stream)
{
    /* help2man needs two spaces between an option and its text. */
    if (column > HELP_COLUMN - 2) {
        fputc('\n', stream);
        column = 0;
    }
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column < HELP_COLUMN) {
            column += fprintf(stream, "%*s", HELP_COLUMN - column, "");
        } else if (column + 1 + length > HELP_WIDTH) {
            fprintf(stream, "\n%*s", HELP_COLUMN, "");
            column = HELP_COLUMN;
        } else {
            column += fprintf(stream, " ");
        }
        column += fprintf(stream, "%.*s", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stream);
}

static void print_option(const struct cli_option *option, FILE *stream)
{
    int column = fprintf(stream, "  ");
    if (option->letter)
        column += fprintf(stream, "-%c, ", option->letter);
    column += fprintf(stream, "--%s", option->name);
    if (option->value_name)
        column += fprintf(stream, option->implied ? " [%s]" : " %s", option->value_name);

    AUTO(buffer) help = {0};
    buffer_append_text(&help, option->help);
    if (option->fallback)
        buffer_printf(&help, " (default %s)", option->fallback);
    if (option->implied)
        buffer_printf(&help, " (%s without a value)", option->implied);
    print_wrapped(buffer_text(&help), column, stream);
}

void cli_print_help(const struct cli_syntax *syntax, FILE *stream)
{
    fprintf(stream, "Usage: %s %s%s[OPTION]...\n\n%s\n", syntax->command, syntax->arguments,
            *syntax->arguments ? " " : "", syntax->summary);
    for (size_t i = 0; i < CLI_MAX_GROUPS && syntax->groups[i].options; i++) {
        fprintf(stream, "\n%s:\n", syntax->groups[i].title);
        for (const struct cli_option *option = syntax->groups[i].options; option->name; option++)
            print_option(option, stream);
    }
    fprintf(stream, "\nExample:\n  %s\n", syntax->example);
}

bool cli_refuse(const struct cli_syntax *syntax, struct error *err, const char *format, ...)
{
    char cause[sizeof err->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return error_set(err, ERROR_INPUT, "%s; see `%s --help`", cause, syntax->command);
}

int cli_exit_status(bool succeeded, const struct error *err)
{
    bool delivered = fflush(stdout) == 0 && !ferror(stdout);
    if (!succeeded && err->code != ERROR_NONE)
        return error_report(err);
    if (delivered)
        return 0;
    struct error lost;
    error_set(&lost, ERROR_SYSTEM, "cannot write to standard output");
    return error_report(&lost);
}

bool cli_switch(const char *text, void *field, struct error *err)
{
    (void)text;
    (void)err;
    *(bool *)field = true;
    return true;
}

bool cli_text(const char *text, void *field, struct error *err)
{
    *(const char **)field = text;
    return *text || error_set(err, ERROR_INPUT, "the value is empty");
}

bool cli_seed(const char *text, void *field, struct error *err)
{
    /* A record holds it as JSON, and must give it back unchanged. */
    if (!text_is_utf8(text, strlen(text)))
        return error_set(err, ERROR_INPUT, "give UTF-8 text");
    return cli_text(text, field, err);
}

bool cli_texts(const char *text, void *field, struct error *err)
{
    string_list_add(field, text);
    return *text || error_set(err, ERROR_INPUT, "the value is empty");
}

static bool parse_whole(const char *text, int64_t least, int64_t *value, struct error *err)
{
    bool plain = !strpbrk(text, ".,") && number_parse(text, 0, value) == NUMBER_OK;
    if (plain && *value >= least && *value <= LARGEST_COUNT)
        return true;
    return error_set(err, ERROR_INPUT, "give a whole number from %d to %d, not \"%.40s\"",
                     (int)least, LARGEST_COUNT, text);
}

bool cli_count(const char *text, void *field, struct error *err)
{
    return parse_whole(text, 0, field, err);
}

bool cli_positive(const char *text, void *field, struct error *err)
{
    return parse_whole(text, 1, field, err);
}

bool cli_seconds(const char *text, void *field, struct error *err)
{
    int64_t *ms = field;
    enum number_status status = number_parse(text, 3, ms);
    if ((status == NUMBER_OK || status == NUMBER_ROUNDED) && *ms >= 0 && *ms <= LARGEST_COUNT)
        return true;
    return error_set(err, ERROR_INPUT, "give seconds, from 0 to %d, not \"%.40s\"",
                     LARGEST_COUNT / 1000, text);
}
