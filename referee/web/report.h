/* A results file as one page: its standings, and a choice of replays. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

#include <stdint.h>

struct report_config {
    const char *out;
    const char *title;
    struct string_list matches;
    int64_t latest; /* -1 unless it is given */
    bool is_private;
};

/* Sets *replays to the number that the page holds. */
bool report_write(const char *path, const struct report_config *config, size_t *replays,
                  struct error *err);
