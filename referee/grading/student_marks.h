/* A student's final mark: their entry's, with the parts that a person marked and any penalty. */
#pragma once

#include "referee/course/class_list.h"
#include "referee/grading/marks.h"

enum {
    LATE_DAYS_UNKNOWN = -1,
};

struct student_mark {
    const char *name;
    const char *id;                 /* may be empty */
    const struct class_row *row;    /* or NULL */
    const struct mark_sheet *sheet; /* NULL if they have an override, and handed nothing in */

    struct part_mark *parts; /* the sheet's, with the manual ones filled in */
    int64_t late_days;       /* beyond their extension, or LATE_DAYS_UNKNOWN */
    int64_t penalty;         /* what was taken off the sum of the parts */
    int64_t mark;
    bool is_overridden;
    bool is_held;
    char *hold_reason; /* why it is held though the sheet may not be, or NULL */
    char *note;        /* the sheet's, after what bears on this student alone */
};

struct class_marks {
    const struct scheme *scheme;
    struct mark_sheet *sheets; /* one for each entry */
    size_t count;
    struct student_mark *students; /* in the order of their sheets */
    size_t student_count;
};

/* Before any play: whether the class list's overrides and manual parts are marks of this scheme. */
bool student_marks_check(const struct scheme *scheme, const struct class_list *list,
                         struct error *err);
/* Fills in marks->students, from sheets that have been added up and a list that has been checked.
 */
void student_marks_settle(struct class_marks *marks, const struct class_list *list);
void student_marks_free(struct class_marks *marks);
