#include "common/sandbox/incident.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

bool incident_set(struct incident *incident, enum incident_kind kind, const char *format, ...)
{
    char detail[DETAIL_SIZE + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    text_copy(incident->detail, sizeof incident->detail, detail);
    incident->kind = kind;
    return true;
}

bool budget_is_exceeded(const struct budget *budget, const struct usage *usage,
                        struct incident *incident)
{
    if (budget->memory_kb != NO_LIMIT && usage->memory_kb > budget->memory_kb)
        return incident_set(
            incident, INCIDENT_MEMORY, "its memory peaked at %.2f MB, over its budget of %.6g MB",
            budget_megabytes(usage->memory_kb), budget_megabytes(budget->memory_kb));
    if (budget->cpu_ms != NO_LIMIT && usage->cpu_ms > budget->cpu_ms)
        return incident_set(incident, INCIDENT_TIME,
                            "it used %.3f s of CPU, over its budget of %.9g s",
                            budget_seconds(usage->cpu_ms), budget_seconds(budget->cpu_ms));
    return false;
}
