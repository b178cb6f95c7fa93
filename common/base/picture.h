/* How text is drawn for a person: colours, symbols and the seats' names. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdio.h>

struct picture {
    struct buffer *out;
    const char *const *names; /* one for each seat, free of control characters */
    bool colour;
    bool unicode;     /* symbols beyond ASCII may be used */
    bool coordinates; /* a larger picture that labels every place */
};

enum ink {
    INK_RED,
    INK_BLUE,
    INK_YELLOW,
    INK_MAGENTA,
    INK_CYAN,
    INK_GREEN,
    INK_BOLD,
    INK_FAINT,
};

/* Seat 0 is red and seat 1 blue. Colours repeat, so never tell seats apart by colour alone. */
enum ink picture_seat_ink(unsigned seat);
/* Appends text, in the ink if the picture has colour. */
void picture_paint(const struct picture *picture, enum ink ink, const char *format, ...)
    PRINTF_LIKE(3);

/* True on a terminal, unless NO_COLOR is set or TERM is dumb. */
bool picture_wants_colour(FILE *stream);
