/* Text files as editors and spreadsheets save them. */
#pragma once

#include "common/base/error.h"

/*
 * Gives UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16 (either order, marked
 * or not) or Windows-1252, with any line ends. The caller frees it. NULL for what is not text.
 */
char *encoding_decode(const char *bytes, size_t length, struct error *err);
/* Tabs and no-break spaces become " ", and Unicode's line ends "\n". The caller frees it. */
char *encoding_simplify_spacing(const char *text);
