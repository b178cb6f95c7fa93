#include "referee/course/deadline.h"

#include "common/base/string_list.h"
#include "common/base/text.h"

#include <stdlib.h>

enum {
    MOST_HOLIDAYS = 1000,
    MOST_LATE_DAYS = 1000, /* where the counting stops */
    WEEKDAY_OF_DAY_0 = 3,  /* from Monday */
    WORKING_DAYS = 5,
};

bool deadline_set_due(struct deadline *deadline, const char *text, struct error *err)
{
    struct local_time due;
    if (!date_parse_time(text, &due, err))
        return false;
    deadline->due = due.clock;
    deadline->zone = due.zone;
    return due.has_zone ||
           error_set(err, ERROR_INPUT, "add its time zone, such as Australia/Melbourne or +10:00");
}

static bool add_span(struct deadline *deadline, char *text, struct error *err)
{
    char *end = strstr(text, " to ");
    if (end)
        *end = '\0';
    int64_t first = 0;
    int64_t last = 0;
    if (!date_parse(text, &first, err) ||
        !date_parse(end ? end + strlen(" to ") : text, &last, err))
        return false;
    if (last < first)
        return error_set(err, ERROR_INPUT, "the span from %s ends before it begins", text);
    size_t count = deadline->holiday_count + (size_t)(last - first + 1);
    if (count > MOST_HOLIDAYS)
        return error_set(err, ERROR_INPUT, "that is over the limit of %d days", MOST_HOLIDAYS);
    deadline->holidays = alloc_resize(deadline->holidays, count, sizeof *deadline->holidays);
    while (deadline->holiday_count < count)
        deadline->holidays[deadline->holiday_count++] = first++;
    return true;
}

bool deadline_add_holidays(struct deadline *deadline, const char *text, struct error *err)
{
    AUTO(string_list) spans = string_list_split(text, ',');
    bool is_read = true;
    for (size_t i = 0; is_read && i < spans.count; i++) {
        char *span = spans.items[i] + strspn(spans.items[i], " ");
        is_read = !*span || add_span(deadline, span, err);
    }
    return is_read;
}

void deadline_free(struct deadline *deadline)
{
    free(deadline->holidays);
    *deadline = (struct deadline){0};
}

bool deadline_read_time(const struct deadline *deadline, const char *text, int64_t *time,
                        struct error *err)
{
    struct local_time local;
    if (!date_parse_time(text, &local, err))
        return false;
    *time = date_in_zone(local.clock, local.has_zone ? &local.zone : &deadline->zone);
    return true;
}

static bool counts(const struct deadline *deadline, int64_t day)
{
    for (size_t i = 0; i < deadline->holiday_count; i++) {
        if (deadline->holidays[i] == day)
            return false;
    }
    return !deadline->skips_weekends || (day + WEEKDAY_OF_DAY_0) % 7 < WORKING_DAYS;
}

/* What the zone's clock showed. The first guess may lie across a change of the clocks. */
static int64_t clock_at(int64_t time, const struct time_zone *zone)
{
    int64_t guess = time + (time - date_in_zone(time, zone));
    return guess + (time - date_in_zone(guess, zone));
}

int64_t deadline_days_late(const struct deadline *deadline, int64_t own_due, int64_t time)
{
    int64_t end = own_due ? clock_at(own_due, &deadline->zone) : deadline->due;
    int64_t days = 0;
    for (; days < MOST_LATE_DAYS && time > date_in_zone(end, &deadline->zone); days++) {
        do
            end += SECONDS_PER_DAY;
        while (!counts(deadline, end / SECONDS_PER_DAY));
    }
    return days;
}
