#include "common/base/budget.h"

#include "common/base/text.h"
#include "common/base/writer.h"

#include <stdarg.h>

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

bool budget_is_exceeded(const struct budget *budget, const struct usage *usage, struct fault *fault)
{
    if (budget->memory_kb != NO_LIMIT && usage->memory_kb > budget->memory_kb)
        return fault_set(fault, VERDICT_MEMORY,
                         "its memory peaked at %.2f MB, over its budget of %.6g MB",
                         budget_megabytes(usage->memory_kb), budget_megabytes(budget->memory_kb));
    if (budget->cpu_ms != NO_LIMIT && usage->cpu_ms > budget->cpu_ms)
        return fault_set(fault, VERDICT_TIME, "it used %.3f s of CPU, over its budget of %.9g s",
                         budget_seconds(usage->cpu_ms), budget_seconds(budget->cpu_ms));
    return false;
}

void budget_raise_peak(struct usage *peak, struct usage usage)
{
    if (usage.cpu_ms > peak->cpu_ms)
        peak->cpu_ms = usage.cpu_ms;
    if (usage.memory_kb > peak->memory_kb)
        peak->memory_kb = usage.memory_kb;
}

int64_t budget_left(int64_t limit, int64_t used)
{
    if (limit == NO_LIMIT || used == UNMEASURED)
        return limit;
    return used < limit ? limit - used : 0;
}

double budget_seconds(int64_t ms)
{
    return (double)ms / MS_PER_SECOND;
}

static int64_t hundredths_of_mb(int64_t kb)
{
    return (kb * 100 + KB_PER_MB / 2) / KB_PER_MB;
}

double budget_megabytes(int64_t kb)
{
    return (double)hundredths_of_mb(kb) / 100;
}

void budget_write_ms(struct buffer *out, const char *key, int64_t ms)
{
    writer_key(out, key);
    if (ms < 0)
        writer_null(out);
    else
        writer_integer(out, ms);
}

void budget_write_megabytes(struct buffer *out, const char *key, int64_t kb)
{
    writer_key(out, key);
    if (kb < 0)
        writer_null(out);
    else
        writer_decimal(out, hundredths_of_mb(kb), 2);
}

void budget_write(const struct budget *budget, struct buffer *out)
{
    writer_begin_object(out);
    budget_write_ms(out, "cpu_ms", budget->cpu_ms);
    budget_write_ms(out, "wall_ms", budget->wall_ms);
    budget_write_megabytes(out, "memory_mb", budget->memory_kb);
    writer_end_object(out);
}
