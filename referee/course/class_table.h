/* A table of students: one that staff typed, or an export of Canvas, Moodle or Gradescope. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/csv_read.h"

#define CLASS_LATE_DAYS_TITLES "late-days|days late"

/* The cells of a row. */
enum class_column {
    CLASS_FILE,
    CLASS_NAME, /* made of the next two, if it has those instead */
    CLASS_FIRST_NAME,
    CLASS_LAST_NAME,
    CLASS_ID,
    CLASS_SCHOOL_ID, /* the institution's number, beside the learning system's */
    CLASS_EMAIL,     /* or the login */
    CLASS_TEAM,
    CLASS_PACKAGE,
    CLASS_SUBMITTED,
    CLASS_LIBRARIES,
    CLASS_EXCLUDE, /* from here on, a misspelt title is refused */
    CLASS_OVERRIDE,
    CLASS_LATE_DAYS, /* from here on, only with a deadline */
    CLASS_EXTENSION,
    CLASS_COLUMN_COUNT,
};

enum class_layout {
    CLASS_TYPED,
    CLASS_CANVAS,
    CLASS_MOODLE_WORKSHEET,
    CLASS_OTHER_EXPORT, /* Gradescope's, or Moodle's of a whole course */
};

/* A zeroed table is empty. */
struct class_table {
    const char *path;
    struct buffer bytes; /* the file as it is */
    char *text;          /* and decoded */
    enum class_layout layout;
    struct csv_table csv;
    const struct csv_row *students; /* the rows that are */
    size_t count;
    const struct csv_row *maxima; /* Canvas's "Points Possible", or NULL */
};

/* Keeps `path`. Free the table either way. */
bool class_table_read(const char *path, struct class_table *table, struct error *err);
/* Warns of a title that looks meant for a column of the class list, or fails if that is vital. */
bool class_table_check_titles(const struct class_table *table, bool has_deadline,
                              struct error *err);
/* The cell under one of these titles (as in a csv_column), or NULL if there is none. */
const char *class_table_cell(const struct class_table *table, const struct csv_row *row,
                             const char *titles);
/* Whether the title is an assignment's, as Canvas writes it: "Project (1234)". */
bool class_table_is_assignment(const char *title);
void class_table_free(struct class_table *table);
