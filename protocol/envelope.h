/* What every written message shares: its type first, and a newline last. */
#pragma once

#include "common/base/writer.h"

static inline void envelope_open(struct buffer *out, const char *type)
{
    buffer_append_text(out, "{\"type\":\"");
    buffer_append_text(out, type);
    buffer_append_char(out, '"');
}

static inline void envelope_close(struct buffer *out)
{
    buffer_append_text(out, "}\n");
}
