#include "referee/course/date.h"

#include "common/base/encoding.h"
#include "common/base/files.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>

#define ZONES "/usr/share/zoneinfo"

/* With ordinary spaces, and without the commas and the "th" of "Wednesday, May 11th, 2022". */
static char *simplify(const char *text)
{
    char *simple = encoding_simplify_spacing(text);
    for (char *at = simple; *at; at++) {
        bool ends_ordinal = at > simple && isdigit((unsigned char)at[-1]) &&
                            (text_starts_with(at, "st") || text_starts_with(at, "nd") ||
                             text_starts_with(at, "rd") || text_starts_with(at, "th"));
        if (ends_ordinal)
            at[0] = at[1] = ' ';
        else if (*at == ',')
            *at = ' ';
    }
    return simple;
}

/* Returns what follows the date, or NULL. */
static const char *try_date(const char *text, const char *format, int64_t *day)
{
    struct tm parts = {0};
    const char *rest = strptime(text, format, &parts);
    int day_of_month = parts.tm_mday;
    *day = timegm(&parts) / SECONDS_PER_DAY;
    bool is_real = *day > 0 && parts.tm_mday == day_of_month;
    return rest && is_real && strchr(" T", *rest) ? rest : NULL;
}

static const char *read_date(const char *text, int64_t *day, struct error *err)
{
    static const char *const formats[] = {
        "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y",
        "%d-%m-%Y", "%m-%d-%Y", "%d %b %Y", "%b %d %Y", "%d-%b-%Y", "%d-%b-%y",
    };
    const char *after_weekday = strptime(text, " %a ", &(struct tm){0});
    const char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        int64_t read;
        const char *rest = try_date(after_weekday ? after_weekday : text, formats[i], &read);
        if (rest && found && read != *day) {
            error_set(err, ERROR_INPUT, "its day and month read two ways; write it as YYYY-MM-DD");
            return NULL;
        }
        if (rest) {
            found = rest;
            *day = read;
        }
    }
    if (!found)
        error_set(err, ERROR_INPUT, "it is no date with a whole year; write it as YYYY-MM-DD");
    return found;
}

bool date_parse(const char *text, int64_t *day, struct error *err)
{
    AUTO_FREE char *simple = simplify(text);
    const char *rest = read_date(simple, day, err);
    bool is_read = rest && (!rest[strspn(rest, " ")] ||
                            error_set(err, ERROR_INPUT, "something follows the date"));
    return is_read || error_prefix(err, "\"%.60s\"", text);
}

static const char *read_time_of_day(const char *text, int64_t *seconds)
{
    static const char *const formats[] = {"%I:%M:%S %p", "%I:%M %p", "%I %p", "%H:%M:%S", "%H:%M"};
    text += strspn(text, " T");
    text += text_starts_with(text, "at ") ? strlen("at ") : 0;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm parts = {0};
        const char *rest = strptime(text, formats[i], &parts);
        *seconds = (parts.tm_hour * 60 + parts.tm_min) * 60 + parts.tm_sec;
        if (rest)
            return *rest == '.' ? rest + 1 + strspn(rest + 1, "0123456789") : rest;
    }
    return NULL;
}

/* No abbreviations: CST and IST each stand for several zones. */
static bool read_zone(const char *text, struct time_zone *zone, struct error *err)
{
    if (isalpha((unsigned char)*text) && strchr(text, '/')) {
        AUTO_FREE char *path = path_join(ZONES, text);
        bool is_known = path_exists(path) && !path_is_folder(path);
        text_copy(zone->name, sizeof zone->name, text);
        return is_known || error_set(err, ERROR_INPUT, "there is no such zone in " ZONES);
    }
    bool names_utc = text_starts_with(text, "UTC") || text_starts_with(text, "GMT");
    const char *offset = names_utc ? text + strlen("UTC") : text;
    struct tm parts = {0};
    const char *rest = *offset ? strptime(offset, "%z", &parts) : offset;
    zone->offset = parts.tm_gmtoff;
    return (rest && !*rest) ||
           error_set(err, ERROR_INPUT, "write its zone as Australia/Melbourne, +10:00 or UTC");
}

static bool read_time(const char *text, struct local_time *time, struct error *err)
{
    int64_t day = 0;
    const char *rest = read_date(text, &day, err);
    if (!rest)
        return false;
    rest = read_time_of_day(rest, &time->clock);
    if (!rest)
        return error_set(err, ERROR_INPUT, "it needs a time of day, such as 23:00");
    time->clock += day * SECONDS_PER_DAY;
    rest += strspn(rest, " ");
    time->has_zone = *rest != '\0';
    return !time->has_zone || read_zone(rest, &time->zone, err);
}

bool date_parse_time(const char *text, struct local_time *time, struct error *err)
{
    *time = (struct local_time){0};
    AUTO_FREE char *simple = simplify(text);
    return read_time(simple, time, err) || error_prefix(err, "\"%.60s\"", text);
}

int64_t date_in_zone(int64_t clock, const struct time_zone *zone)
{
    if (!*zone->name)
        return clock - zone->offset;
    struct tm parts;
    gmtime_r(&(time_t){clock}, &parts);
    parts.tm_isdst = -1;
    const char *own = getenv("TZ");
    AUTO_FREE char *saved = own ? alloc_text(own) : NULL;
    setenv("TZ", zone->name, true);
    int64_t time = mktime(&parts);
    if (saved)
        setenv("TZ", saved, true);
    else
        unsetenv("TZ");
    tzset();
    return time;
}
