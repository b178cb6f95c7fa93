/* The CSV that says who the students are, and what staff have decided about them. */
#pragma once

#include "referee/course/class_table.h"
#include "referee/course/deadline.h"

#include <jansson.h>

enum {
    MARK_DECIMALS = 3,
    MARK_UNIT = 1000, /* marks are exact, in thousandths */
    CLASS_NOT_GIVEN = -1,
};

/* A student's row of the class list, of the gradebook, or of both. Any text may be empty. */
struct class_row {
    const struct csv_row *in_list; /* either may be NULL */
    const struct csv_row *in_gradebook;
    const char *path; /* with the line, for messages */
    unsigned line;

    const char *file;
    const char *id;
    const char *school_id;
    const char *email;
    const char *name;
    const char *team;
    const char *package;
    int64_t submitted; /* seconds since 1970; 0 if unknown */
    int64_t late_days; /* or CLASS_NOT_GIVEN */
    int64_t extension_days;
    int64_t extended_until; /* an extension that is a time, or 0 */
    const char *override;
    const char *libraries;
    bool is_excluded;

    bool has_namesake;
    bool has_namesake_in_list;       /* whatever the gradebook holds */
    struct class_row *first_in_team; /* NULL without a team */
    struct class_row *next_in_team;
    bool is_claimed;
};

/* A zeroed list is empty. */
struct class_list {
    struct class_table table;
    struct class_table gradebook;
    struct class_row *rows; /* the gradebook's first, in its order */
    size_t count;
    bool has_late_days; /* as a column, in which an empty cell means on time */
    json_t *index;      /* the place of a row, by a column and its folded value */
};

/* What is left of an id in a spreadsheet, which drops the zeros before a number. */
const char *student_id_key(const char *id);

/*
 * Either path may be NULL, and the list's cells come before the gradebook's. Without a deadline,
 * lateness is not read. Free the list either way.
 */
bool class_list_read(const char *path, const char *gradebook, const struct deadline *deadline,
                     struct class_list *list, struct error *err);
/* The row's cell under any title; empty if there is none. */
const char *class_list_cell(const struct class_list *list, const struct class_row *row,
                            const char *title);
/* The name, or whatever else tells who it is. */
const char *class_row_label(const struct class_row *row);
/* The row that names this file or folder, with or without its ending, or whose student it is named
 * after. */
struct class_row *class_list_find_file(const struct class_list *list, const char *path);
struct class_row *class_list_find_student(const struct class_list *list, const char *id,
                                          const char *email);
/* The only row of that name, or NULL. */
struct class_row *class_list_find_person(const struct class_list *list, const char *name);
/* The row with this id, login or email, which may follow its name in brackets; or NULL. */
struct class_row *class_list_find_key(const struct class_list *list, const char *key);
/* The first row of the one team whose name a download could have written so, or NULL. */
struct class_row *class_list_find_group(const struct class_list *list, const char *name);
/* Warns of each row without an entry. If it may be mistyped, refuses one that decides a mark. */
bool class_list_check_unclaimed(const struct class_list *list, bool may_be_mistyped,
                                struct error *err);
void class_list_free(struct class_list *list);
