/* Tells a Cachex match in the lines of the course's own referee, which marking scripts read. */
#pragma once

#include "referee/cli/terminal/narrator.h"

enum cachex_verbosity {
    CACHEX_SILENT = -1, /* while the log has standard output */
    CACHEX_RESULT_ONLY,
    CACHEX_COMMENTARY,
    CACHEX_BOARDS,
    CACHEX_LABELLED_BOARDS,
};

struct cachex_narrator {
    struct narrator narrator;
    enum cachex_verbosity verbosity;
    int64_t delay_ms; /* below 0 to wait for Enter */
    bool colour;
    struct buffer log; /* the log file's lines */
};

/* Set the other fields first. */
void cachex_narrator_init(struct cachex_narrator *narrator);
