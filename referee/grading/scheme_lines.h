/* The syntax of a marking scheme: "[heading]" and "key = value" lines, as people type them. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

#include <stdint.h>

struct scheme_line {
    unsigned number; /* from 1 */
    char *key;       /* NULL for a heading; otherwise its words, one space apart */
    char *value;     /* without a comment, or quotes around it */
};

struct scheme_lines {
    struct scheme_line *items;
    size_t count;
};

/* `text` is as encoding_decode gives it. An error names the line. Free the lines either way. */
bool scheme_lines_split(const char *text, struct scheme_lines *lines, struct error *err);
void scheme_lines_free(struct scheme_lines *lines);

/* Letter case does not matter, and a space, "-" and "_" are the same. */
bool scheme_word_is(const char *word, const char *name);
/* What follows `first` and a space in `key`, or NULL. */
const char *scheme_key_after(const char *key, const char *first);
/* The pieces between any of the separators, without empty ones. */
struct string_list scheme_words(const char *value, const char *separators);
/* Reads a number from `least` to `most`, which like the result are times 10^decimals. */
bool scheme_number(const char *value, unsigned decimals, int64_t least, int64_t most,
                   int64_t *scaled, struct error *err);
