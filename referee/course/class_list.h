/* The CSV that says who the students are, and what staff have decided about them. */
#pragma once

#include "common/base/csv_read.h"

#include <jansson.h>

/* Any text may be empty. */
struct class_row {
    unsigned line;
    const char *file;
    const char *id;
    const char *email;
    const char *name;
    const char *team;
    const char *package;
    int64_t submitted; /* seconds since 1970; 0 if unknown */
    bool is_excluded;

    bool has_namesake;
    struct class_row *first_in_team; /* NULL without a team */
    struct class_row *next_in_team;
    bool is_claimed;
};

/* A zeroed list is empty. */
struct class_list {
    struct csv_table table;
    struct class_row *rows;
    json_t *index; /* the place of a row, by a column and its folded value */
};

/* What is left of an id in a spreadsheet, which drops the zeros before a number. */
const char *student_id_key(const char *id);

/* Free it either way. */
bool class_list_read(const char *path, struct class_list *list, struct error *err);
/* The row that names this file or folder, with or without its ending, or has it as its id. */
struct class_row *class_list_find_file(const struct class_list *list, const char *path);
struct class_row *class_list_find_student(const struct class_list *list, const char *id,
                                          const char *email);
/* The first row of the one team whose name a download could have written so, or NULL. */
struct class_row *class_list_find_group(const struct class_list *list, const char *name);
void class_list_warn_of_unclaimed(const struct class_list *list, const char *path);
void class_list_free(struct class_list *list);
