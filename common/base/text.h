/* UTF-8 text: checking it, and making what strangers wrote safe to show. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum {
    TEXT_REPLACEMENT = 0xFFFD,
};

/* Reads one character and moves *cursor past it. A bad byte gives TEXT_REPLACEMENT. */
uint32_t text_next_code_point(const char **cursor, const char *end);
void text_append_code_point(struct buffer *out, uint32_t code_point);
bool text_is_utf8(const char *text, size_t length);
bool text_is_control(uint32_t code_point);
size_t text_count_characters(const char *text);
/* In a terminal's columns: a Chinese character takes two, and a combining accent none. */
size_t text_width(const char *text);

/* Copies what fits, whole characters only, and always terminates. */
void text_copy(char *destination, size_t size, const char *text);

enum text_layout {
    TEXT_ONE_LINE,
    TEXT_MANY_LINES, /* newlines and tabs pass */
};

/* Appends text with every control character spelled out, so that it cannot drive a terminal. */
void text_append_printable(struct buffer *out, const char *text, size_t length,
                           enum text_layout layout);

/* Whether a person would take them for the same: see text_fold_case. */
bool text_equal_ignoring_case(const char *left, const char *right);
/*
 * A copy for comparing, which is the same for texts that differ only in letter case, in how accents
 * are encoded, or in invisible characters (Unicode's NFKC_Casefold). The caller frees it.
 */
char *text_fold_case(const char *text);
/* The same without ASCII spaces and punctuation, as names are once they are file names. */
char *text_fold_letters(const char *text);
/* Whether that gives the same for both, and something. */
bool text_same_letters(const char *left, const char *right);
/* Letter by letter, for a name that is stored. The caller frees it. */
char *text_lower_case(const char *text);

bool text_starts_with(const char *text, const char *prefix);
/* Ignores ASCII letter case, as file endings need. */
bool text_ends_with(const char *text, const char *suffix);

/* Adds an item to a list for a message: "a, b, c". */
void text_list_add(struct buffer *list, const char *item);
/* Adds a space and a word to a command, quoted if a shell needs that. */
void text_append_shell_word(struct buffer *command, const char *word);
