#include "common/base/picture.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

enum ink picture_seat_ink(unsigned seat)
{
    return (enum ink)(seat % (INK_GREEN + 1));
}

void picture_paint(const struct picture *picture, enum ink ink, const char *format, ...)
{
    static const char *const codes[] = {
        [INK_RED] = "1;31",  [INK_BLUE] = "1;34",  [INK_YELLOW] = "1;33", [INK_MAGENTA] = "1;35",
        [INK_CYAN] = "1;36", [INK_GREEN] = "1;32", [INK_BOLD] = "1",      [INK_FAINT] = "2",
    };
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    if (picture->colour)
        buffer_printf(picture->out, "\033[%sm%s\033[0m", codes[ink], text);
    else
        buffer_append_text(picture->out, text);
}

bool picture_wants_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return isatty(fileno(stream));
}
