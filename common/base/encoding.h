/* Text files as editors and spreadsheets save them. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

/*
 * Gives UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16 (either order, marked
 * or not) or Windows-1252, with any line ends. The caller frees it. NULL for what is not text.
 */
char *encoding_decode(const char *bytes, size_t length, struct error *err);

/* Replaces a stretch of decoded text with ASCII. */
struct text_edit {
    size_t start;
    size_t end;
    char *text;
};

/* Appends `bytes` with the edits, which are in order, of the `text` that they were decoded to. */
void encoding_edit(const struct buffer *bytes, const char *text, const struct text_edit *edits,
                   size_t count, struct buffer *out);
/* Tabs and no-break spaces become " ", and Unicode's line ends "\n". The caller frees it. */
char *encoding_simplify_spacing(const char *text);
