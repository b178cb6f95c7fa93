#include "common/base/markup.h"

#include "common/base/text.h"

/* output_kind.c knows an earlier page by how this begins. */
static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; max-width: 56em; margin: 2em auto; "
    "padding: 0 1em; }\n"
    "table { border-collapse: collapse; }\n"
    "th, td { border-bottom: 1px solid #8886; }\n";

void markup_begin_page(struct buffer *out, const char *title, const char *style)
{
    buffer_printf(out, "%s%s</style>\n", head, style);
    markup_between(out, "<title>", title, "</title>\n");
}

void markup_text(struct buffer *out, const char *text)
{
    static const char special[] = "<>&\"";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    AUTO(buffer) printable = {0};
    text_append_printable(&printable, text, strlen(text), TEXT_MANY_LINES);
    for (const char *next = buffer_text(&printable); *next; next++) {
        const char *found = strchr(special, *next);
        if (found)
            buffer_append_text(out, entities[found - special]);
        else
            buffer_append_char(out, *next);
    }
}

void markup_between(struct buffer *out, const char *before, const char *text, const char *after)
{
    buffer_append_text(out, before);
    markup_text(out, text);
    buffer_append_text(out, after);
}
