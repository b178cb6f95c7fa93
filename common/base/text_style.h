/* How text is drawn for a person: colours, symbols and the seats' names. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdio.h>

struct text_style {
    struct buffer *out;
    const char *const *names; /* one for each seat, free of control characters */
    bool colour;
    bool unicode;     /* symbols beyond ASCII may be used */
    bool coordinates; /* a larger picture that labels every place */
};

enum colour {
    COLOUR_RED,
    COLOUR_BLUE,
    COLOUR_YELLOW,
    COLOUR_MAGENTA,
    COLOUR_CYAN,
    COLOUR_GREEN,
    COLOUR_BOLD,
    COLOUR_FAINT,
};

/* Seat 0 is red and seat 1 blue. Colours repeat, so never tell seats apart by colour alone. */
enum colour seat_colour(unsigned seat);
/* Appends text, in the colour if the style has colours. */
void style_paint(const struct text_style *style, enum colour colour, const char *format, ...)
    PRINTF_LIKE(3);

/* True on a terminal, unless NO_COLOR is set or TERM is dumb. */
bool stream_wants_colour(FILE *stream);
