#include "common/sandbox/live_output.h"

#include "common/base/text.h"
#include "common/base/text_style.h"

enum {
    LINE_MAX_BYTES = 2000,
    /* Standard error may be a file, which a flood must not fill. */
    SHOWN_MAX_BYTES = 256 * 1024,
};

static void show_line(struct live_output *live)
{
    AUTO(buffer) line = {0};
    struct text_style style = {.out = &line, .colour = stream_wants_colour(stderr)};
    style_paint(&style, seat_colour(live->seat), "[%s]", live->name);
    buffer_append_char(&line, ' ');
    size_t length = live->partial.length;
    if (length > 0 && live->partial.bytes[length - 1] == '\r')
        length--;
    text_append_printable(&line, buffer_text(&live->partial), length, TEXT_MANY_LINES);
    live->partial.length = 0;
    live->bytes_shown += line.length;
    if (live->bytes_shown >= SHOWN_MAX_BYTES)
        buffer_printf(&line, "\n[%s] ... it prints too much; no more is shown", live->name);

    /* Keeps it in order with the moves when both go to one place. */
    fflush(stdout);
    fprintf(stderr, "%s\n", buffer_text(&line));
}

void live_output_add(struct live_output *live, struct span output)
{
    for (size_t i = 0; i < output.length && live->bytes_shown < SHOWN_MAX_BYTES; i++) {
        if (output.bytes[i] != '\n')
            buffer_append_char(&live->partial, output.bytes[i]);
        if (output.bytes[i] == '\n' || live->partial.length == LINE_MAX_BYTES)
            show_line(live);
    }
}

void live_output_finish(struct live_output *live)
{
    if (live->partial.length > 0)
        show_line(live);
    buffer_free(&live->partial);
}
