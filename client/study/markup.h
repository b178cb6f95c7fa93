/* What HTML and SVG share. */
#pragma once

#include "common/base/buffer.h"

/* Any text is safe, in an element or in a quoted attribute. */
void markup_text(struct buffer *out, const char *text);
/* <tag>text</tag> */
void markup_element(struct buffer *out, const char *tag, const char *text);
