/* The verdicts on a bot. */
#pragma once

#include "common/sandbox/incident.h"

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

enum verdict verdict_of_incident(enum incident_kind kind);
/* The other way, to ask the sandbox what it knows of a verdict that was reached elsewhere. */
enum incident_kind verdict_as_incident(enum verdict verdict);
