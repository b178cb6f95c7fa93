#include "referee/course/deadline.h"
#include "tests/support/expect.h"

#define MELBOURNE " Australia/Melbourne"

static struct deadline deadline;
static struct error err;

static void clear(void)
{
    deadline_free(&deadline);
}

TestSuite(deadline, .fini = clear);

static int64_t time_of(const char *text)
{
    int64_t time = 0;
    cr_assert(deadline_read_time(&deadline, text, &time, &err), "%s", err.text);
    return time;
}

static void set_due(const char *text)
{
    cr_assert(deadline_set_due(&deadline, text, &err), "%s", err.text);
}

static int64_t days_late(const char *text)
{
    return deadline_days_late(&deadline, 0, time_of(text));
}

Test(deadline, every_spelling_gives_the_same_time)
{
    static const char *const spellings[] = {
        "2022-05-13 23:00",
        "2022-05-13T13:00:00Z",
        "2022-05-13T13:00:00.250+00:00",
        "2022-05-13 06:00:00 -0700",
        "2022-05-13 15:00 Europe/Oslo",
        "2022-05-13 13:00 UTC",
        "2022/5/13 23:00",
        "13/05/2022 23:00",
        "5/13/2022 11:00:00 PM",
        "13.05.2022 23:00",
        "13-May-22 23:00",
        "Friday, 13 May 2022, 11:00 PM",
        "Friday, May 13, 2022, 11:00\u202FPM",
        "May 13th, 2022 at 11pm",
    };
    set_due("2022-05-11 23:00 +10:00");
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        cr_expect_eq(time_of(spellings[i]), 1652446800, "%s", spellings[i]);
}

Test(deadline, a_doubtful_time_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"11/05/2022 23:00", "two ways"},       {"13/05/22 23:00", "whole year"},
        {"2022-02-30 23:00", "no date"},        {"44692.958", "no date"},
        {"2022-05-11", "time of day"},          {"2022-05-11 23:00 CST", "zone"},
        {"2022-05-11 23:00 Mars/Base", "zone"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_not(deadline_read_time(&deadline, cases[i][0], &(int64_t){0}, &err));
        cr_expect(strstr(err.text, cases[i][0]) && strstr(err.text, cases[i][1]), "%s", err.text);
    }
    cr_expect_not(deadline_set_due(&deadline, "2022-05-11 23:00", &err));
}

Test(deadline, one_second_begins_a_day)
{
    set_due("2022-05-11 23:00 +10:00");
    cr_expect_eq(days_late("2022-05-11 23:00:00"), 0);
    cr_expect_eq(days_late("2022-05-11 23:00:01"), 1);
    cr_expect_eq(days_late("2022-05-12 23:00:00"), 1);
    cr_expect_eq(days_late("2022-05-12 23:00:01"), 2);
    cr_expect_eq(days_late("2022-05-16 09:00"), 5);
}

Test(deadline, weekends_and_holidays_are_those_of_the_zone)
{
    set_due("2022-05-13 09:00 +10:00"); /* a Friday there, and a Thursday in UTC */
    deadline.skips_weekends = true;
    cr_expect_eq(days_late("2022-05-14 12:00"), 1);
    cr_expect_eq(days_late("2022-05-16 09:00"), 1);
    cr_expect_eq(days_late("2022-05-16 09:01"), 2);
    cr_assert(deadline_add_holidays(&deadline, "2022-05-16 to 2022-05-17, 19 May 2022", &err));
    cr_expect_eq(days_late("2022-05-18 09:00"), 1);
    cr_expect_eq(days_late("2022-05-20 09:00"), 2);
}

Test(deadline, a_day_ends_by_the_clock_when_the_clocks_change)
{
    set_due("2022-04-02 23:00" MELBOURNE); /* the next day has 25 hours */
    cr_expect_eq(days_late("2022-04-03 13:00:00 UTC"), 1);
    cr_expect_eq(days_late("2022-04-03 13:00:01 UTC"), 2);
    set_due("2022-10-01 23:00" MELBOURNE); /* and here 23 */
    cr_expect_eq(days_late("2022-10-02 12:00:00 UTC"), 1);
    cr_expect_eq(days_late("2022-10-02 12:00:01 UTC"), 2);
}

Test(deadline, an_extension_to_a_time_counts_from_there)
{
    set_due("2022-09-28 23:00" MELBOURNE);
    int64_t own = time_of("2022-10-01 17:00");
    cr_expect_eq(deadline_days_late(&deadline, own, own), 0);
    cr_expect_eq(deadline_days_late(&deadline, own, time_of("2022-10-02 17:00")), 1);
    cr_expect_eq(deadline_days_late(&deadline, own, time_of("2022-10-02 17:01")), 2);
}
