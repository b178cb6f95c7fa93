/* Shows what a bot prints as it comes, on standard error, each line marked with its name. */
#pragma once

#include "common/base/lines.h"

/* Set `name` and `seat`, and zero the rest. */
struct live_output {
    const char *name;
    unsigned seat; /* for its colour */
    struct buffer partial;
    size_t bytes_shown;
};

void live_output_add(struct live_output *live, struct span output);
/* Shows a last line that had no end. */
void live_output_finish(struct live_output *live);
