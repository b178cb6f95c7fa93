/* When work is due, and how many days late a time is. */
#pragma once

#include "referee/course/date.h"

/* A zeroed one has no due date. */
struct deadline {
    int64_t due; /* by the clock in its zone; 0 if there is none */
    struct time_zone zone;
    bool skips_weekends;
    int64_t *holidays; /* days since 1970 */
    size_t holiday_count;
};

bool deadline_set_due(struct deadline *deadline, const char *text, struct error *err);
/* Dates, or spans such as "2022-04-15 to 2022-04-24", with commas between them. */
bool deadline_add_holidays(struct deadline *deadline, const char *text, struct error *err);
void deadline_free(struct deadline *deadline);

/* Gives seconds since 1970. A time that names no zone is in the deadline's. */
bool deadline_read_time(const struct deadline *deadline, const char *text, int64_t *time,
                        struct error *err);
/*
 * The days that had begun at `time`. Each ends at the due time of day, on a day that counts.
 * `own_due` is 0, or the time until which one student has an extension.
 */
int64_t deadline_days_late(const struct deadline *deadline, int64_t own_due, int64_t time);
