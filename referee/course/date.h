/* Dates and times as learning systems, spreadsheets and people write them. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
};

struct time_zone {
    char name[64];  /* such as Australia/Melbourne; if empty, the offset holds all year */
    int64_t offset; /* seconds east of UTC */
};

/* What a clock showed: seconds since 1970, counted as if its zone were UTC. */
struct local_time {
    int64_t clock;
    bool has_zone;
    struct time_zone zone;
};

/* Gives days since 1970. A date that reads two ways, such as 05/11/2022, is refused. */
bool date_parse(const char *text, int64_t *day, struct error *err);
/* A date, a time of day and perhaps a zone. */
bool date_parse_time(const char *text, struct local_time *time, struct error *err);
/* Seconds since 1970. It sets TZ for a moment, so no other thread may be reading that. */
int64_t date_in_zone(int64_t clock, const struct time_zone *zone);
