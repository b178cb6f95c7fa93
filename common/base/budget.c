#include "common/base/budget.h"

#include "common/base/writer.h"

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
