/* Command lines, parsed and explained from one table. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

#include <stdint.h>
#include <stdio.h>

struct cli_option {
    const char *name; /* without the dashes */
    char letter;
    const char *value_name; /* NULL for a switch */
    const char *help;
    const char *fallback; /* parsed before the command line is, and shown in the help */
    const char *implied;  /* makes the value optional: this is parsed in its place */
    bool (*parse)(const char *text, void *field, struct error *err);
    size_t offset; /* of the field in its group's config */
};

struct cli_group {
    const char *title;
    const struct cli_option *options; /* ends with a NULL name */
    void *config;
};

enum {
    CLI_MAX_GROUPS = 12,
};

struct cli_syntax {
    const char *command; /* "referee play" */
    const char *arguments;
    const char *summary;
    const char *example;
    struct cli_group groups[CLI_MAX_GROUPS];
};

/*
 * Options may stand anywhere; the other words are added to `words`. False means "stop now": with
 * err->code ERROR_NONE the help was asked for, and has been printed.
 */
bool cli_parse(const struct cli_syntax *syntax, int argc, char **argv, struct string_list *words,
               struct error *err);
/*
 * For a command whose first word brings options of its own. It parses only the group `options`,
 * takes any unknown option to have a value, and returns the first other word, or NULL.
 */
const char *cli_peek(const struct cli_syntax *syntax, int argc, char **argv,
                     const struct cli_option *options, void *config);
void cli_print_help(const struct cli_syntax *syntax, FILE *stream);
/* Fails with the cause, and a pointer to the help. */
bool cli_refuse(const struct cli_syntax *syntax, struct error *err, const char *format, ...)
    PRINTF_LIKE(3);
/* Flushes standard output, prints the error if there is one, and gives the exit status. */
int cli_exit_status(bool succeeded, const struct error *err);

/* Parsers for cli_option.parse, each with the type of its field. */
bool cli_switch(const char *text, void *field, struct error *err);   /* bool */
bool cli_text(const char *text, void *field, struct error *err);     /* const char *, not empty */
bool cli_seed(const char *text, void *field, struct error *err);     /* the same, and UTF-8 */
bool cli_texts(const char *text, void *field, struct error *err);    /* struct string_list */
bool cli_count(const char *text, void *field, struct error *err);    /* int64_t, from 0 */
bool cli_positive(const char *text, void *field, struct error *err); /* int64_t, from 1 */
bool cli_seconds(const char *text, void *field, struct error *err);  /* int64_t ms, from 0 */
