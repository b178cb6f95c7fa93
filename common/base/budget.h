/* What a bot may use in one match, what it has used, and the verdicts on it. */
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
    DETAIL_SIZE = 4096,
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

#define VERDICTS(X)                             \
    X(VERDICT_OK, "ok")                         \
    X(VERDICT_ILLEGAL_ACTION, "illegal-action") \
    X(VERDICT_BAD_MESSAGE, "bad-message")       \
    X(VERDICT_TIME, "time")                     \
    X(VERDICT_MEMORY, "memory")                 \
    X(VERDICT_CRASH, "crash")                   \
    X(VERDICT_DISCONNECT, "disconnect")         \
    X(VERDICT_RESIGNED, "resigned")             \
    X(VERDICT_RULE, "rule")

enum verdict {
#define X(constant, name) constant,
    VERDICTS(X)
#undef X
};

/* Something that a bot did, and that costs it the game. */
struct fault {
    enum verdict verdict;
    char detail[DETAIL_SIZE];
};

const char *verdict_name(enum verdict verdict);
/* False for NULL too. */
bool verdict_parse(const char *name, enum verdict *verdict);
/* Returns true, so that a check can end with `return fault_set(...)`. */
bool fault_set(struct fault *fault, enum verdict verdict, const char *format, ...) PRINTF_LIKE(3);

/* Judges CPU and memory. Wall time is the match's to judge. */
bool budget_is_exceeded(const struct budget *budget, const struct usage *usage,
                        struct fault *fault);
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
