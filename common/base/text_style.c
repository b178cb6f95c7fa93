#include "common/base/text_style.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

enum colour seat_colour(unsigned seat)
{
    return (enum colour)(seat % (COLOUR_GREEN + 1));
}

void style_paint(const struct text_style *style, enum colour colour, const char *format, ...)
{
    static const char *const codes[] = {
        [COLOUR_RED] = "1;31",     [COLOUR_BLUE] = "1;34", [COLOUR_YELLOW] = "1;33",
        [COLOUR_MAGENTA] = "1;35", [COLOUR_CYAN] = "1;36", [COLOUR_GREEN] = "1;32",
        [COLOUR_BOLD] = "1",       [COLOUR_FAINT] = "2",
    };
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    if (style->colour)
        buffer_printf(style->out, "\033[%sm%s\033[0m", codes[colour], text);
    else
        buffer_append_text(style->out, text);
}

bool stream_wants_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return isatty(fileno(stream));
}
