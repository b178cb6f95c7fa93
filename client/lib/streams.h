/* A bot's lines from and to its host. */
#pragma once

#include "common/base/error.h"
#include "common/base/lines.h"

#include <stdio.h>

enum {
    STREAMS_READ_BYTES = 4096,
};

/* A zeroed one may be closed. */
struct streams {
    FILE *output;
    int input;
    bool has_ended;
    struct line_splitter splitter;
    struct span unread;
    char bytes[STREAMS_READ_BYTES];
};

/* Takes over standard input and output, so that the bot's own printf and scanf cannot harm them. */
bool streams_take(struct streams *streams, struct error *err);
void streams_close(struct streams *streams);

/* False at the end of the input. The line is valid until the next call. */
bool streams_read(struct streams *streams, struct span *line);
/* Empties the buffer. */
bool streams_send(struct streams *streams, struct buffer *lines, struct error *err);
