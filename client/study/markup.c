#include "client/study/markup.h"

#include "common/base/text.h"

void markup_text(struct buffer *out, const char *text)
{
    struct buffer printable = {0};
    text_append_printable(&printable, text, strlen(text), TEXT_ONE_LINE);
    for (const char *next = buffer_text(&printable); *next; next++) {
        if (strchr("<>&\"'", *next))
            buffer_printf(out, "&#%d;", *next);
        else
            buffer_append_char(out, *next);
    }
    buffer_free(&printable);
}

void markup_element(struct buffer *out, const char *tag, const char *text)
{
    buffer_printf(out, "<%s>", tag);
    markup_text(out, text);
    buffer_printf(out, "</%s>", tag);
}
