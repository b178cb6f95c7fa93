/* Splits a stream of bytes into lines, however they were cut into packets. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

/* Set `limit`, and zero the rest. */
struct line_splitter {
    size_t limit; /* the most bytes in a line, without its end */
    struct buffer partial;
    bool partial_was_given;
    bool skipping; /* the rest of a line that was too long */
};

struct span {
    const char *bytes;
    size_t length;
};

enum line_status {
    LINE_WANTS_MORE,
    LINE_COMPLETE,
    LINE_TOO_LONG, /* said once for each such line, as soon as it passes the limit */
};

/*
 * Takes the next line off the front of `input`, without the white space around it, passing over
 * empty ones. The line is not terminated, and is valid until the next call.
 */
enum line_status line_splitter_next(struct line_splitter *splitter, struct span *input,
                                    struct span *line);
void line_splitter_free(struct line_splitter *splitter);
