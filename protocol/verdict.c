#include "protocol/verdict.h"

#include "common/base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

static const char *const verdict_names[] = {
#define X(constant, name) name,
    VERDICTS(X)
#undef X
};

const char *verdict_name(enum verdict verdict)
{
    return verdict_names[verdict];
}

bool verdict_parse(const char *name, enum verdict *verdict)
{
    for (size_t i = 0; name && i < COUNT_OF(verdict_names); i++) {
        if (strcmp(name, verdict_names[i]) == 0) {
            *verdict = (enum verdict)i;
            return true;
        }
    }
    return false;
}

bool fault_set(struct fault *fault, enum verdict verdict, const char *format, ...)
{
    char detail[DETAIL_SIZE + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    text_copy(fault->detail, sizeof fault->detail, detail);
    fault->verdict = verdict;
    return true;
}

static const enum verdict verdicts_of_incidents[] = {
    [INCIDENT_NONE] = VERDICT_RESIGNED, /* the one way to forfeit with nothing wrong */
    [INCIDENT_TIME] = VERDICT_TIME,     [INCIDENT_MEMORY] = VERDICT_MEMORY,
    [INCIDENT_CRASH] = VERDICT_CRASH,   [INCIDENT_NOT_READING] = VERDICT_BAD_MESSAGE,
    [INCIDENT_SCRATCH] = VERDICT_RULE,
};

enum verdict verdict_of_incident(enum incident_kind kind)
{
    assert(kind < COUNT_OF(verdicts_of_incidents));
    return verdicts_of_incidents[kind];
}

enum incident_kind verdict_as_incident(enum verdict verdict)
{
    for (size_t kind = 0; kind < COUNT_OF(verdicts_of_incidents); kind++) {
        if (verdicts_of_incidents[kind] == verdict)
            return (enum incident_kind)kind;
    }
    return INCIDENT_UNSEEN;
}
