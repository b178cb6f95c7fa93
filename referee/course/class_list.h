/* The CSV that maps submitted files to students. */
#pragma once

#include "common/base/csv_read.h"

struct class_row {
    unsigned line;
    const char *file;
    char *folded_file;
    const char *name;    /* may be empty */
    const char *package; /* may be empty */
    bool is_excluded;
    bool is_claimed;
};

/* A zeroed list is empty. */
struct class_list {
    struct csv_table table;
    struct class_row *rows;
};

/* Free it either way. */
bool class_list_read(const char *path, struct class_list *list, struct error *err);
/* The row that names this file or folder, with or without its ending; or NULL. */
struct class_row *class_list_claim(struct class_list *list, const char *path);
void class_list_warn_of_unclaimed(const struct class_list *list, const char *path);
void class_list_free(struct class_list *list);
