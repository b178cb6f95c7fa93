/* The limit on open files, which decides how many bots and clients fit. */
#pragma once

#include "common/base/error.h"

#include <stddef.h>

enum {
    DESCRIPTORS_PER_BOT = 8,
};

/* Opens /dev/null for a standard stream that is closed, so that no socket takes its place. */
bool descriptors_fill_standard(void);
/* Fails if too few are free to start a loop: libuv would abort. */
bool descriptors_check_spare(struct error *err);
/* Raises the soft limit as far as it goes, and returns it. */
size_t descriptors_raise_limit(void);
