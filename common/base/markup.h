/* Writing HTML and SVG. */
#pragma once

#include "common/base/buffer.h"

/* The head of a page that can run no script and load nothing. `style` is added to the usual CSS. */
void markup_begin_page(struct buffer *out, const char *title, const char *style);
/* Any text is safe, in an element or in an attribute in double quotes. */
void markup_text(struct buffer *out, const char *text);
/* Text between two pieces of markup, which are not escaped. */
void markup_between(struct buffer *out, const char *before, const char *text, const char *after);
