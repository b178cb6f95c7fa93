/* Games, rate and time left, on standard error: a bar on a terminal, and otherwise plain lines. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress_meter {
    const char *unit; /* "games" */
    size_t total;
    size_t done; /* its owner raises this */
    size_t done_before;
    uint64_t began_ns;
    uint64_t shown_ns;
    bool is_bar;
};

struct progress_meter progress_begin(const char *unit, size_t total, size_t done);
/* Call it often: it shows only what is due. */
void progress_show(struct progress_meter *meter);
void progress_end(struct progress_meter *meter);
