/* What a bot may use in one match, and what it has used. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

#define NO_LIMIT INT64_C(-1)
#define UNMEASURED INT64_C(-1)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

enum {
    MS_PER_SECOND = 1000,
    KB_PER_MB = 1024,
};

struct budget {
    int64_t cpu_ms;
    int64_t wall_ms;
    int64_t memory_kb;
};

struct usage {
    int64_t cpu_ms;
    int64_t memory_kb; /* the peak */
};

/* Raises each figure of `peak` that `usage` passes. */
void budget_raise_peak(struct usage *peak, struct usage usage);
/* Never below 0. NO_LIMIT if there is none. */
int64_t budget_left(int64_t limit, int64_t used);

double budget_seconds(int64_t ms);
double budget_megabytes(int64_t kb);
/* Each writes a JSON field: null for NO_LIMIT or UNMEASURED. */
void budget_write_ms(struct buffer *out, const char *key, int64_t ms);
void budget_write_megabytes(struct buffer *out, const char *key, int64_t kb);
void budget_write(const struct budget *budget, struct buffer *out);
