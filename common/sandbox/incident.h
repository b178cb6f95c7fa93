/* What the sandbox saw a bot do. protocol/verdict.h says which verdict that earns. */
#pragma once

#include "common/base/budget.h"

enum {
    DETAIL_SIZE = 4096,
};

enum incident_kind {
    INCIDENT_NONE,
    INCIDENT_TIME,
    INCIDENT_MEMORY,
    INCIDENT_CRASH,
    INCIDENT_NOT_READING,
    INCIDENT_SCRATCH, /* it passed the limits of its scratch folder, or evaded them */
    INCIDENT_UNSEEN,  /* something that only the match can tell, such as an illegal action */
};

struct incident {
    enum incident_kind kind;
    char detail[DETAIL_SIZE];
};

/* Returns true, so that a check can end with `return incident_set(...)`. */
bool incident_set(struct incident *incident, enum incident_kind kind, const char *format, ...)
    PRINTF_LIKE(3);
/* Judges CPU and memory. Wall time is the match's to judge. */
bool budget_is_exceeded(const struct budget *budget, const struct usage *usage,
                        struct incident *incident);
