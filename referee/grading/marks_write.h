/* Marks for people and programs. Whatever came from an entry is made safe for the form. */
#pragma once

#include "referee/grading/student_marks.h"

void marks_write_text(const struct class_marks *marks, struct buffer *out);
void marks_write_csv(const struct class_marks *marks, struct buffer *out);
void marks_write_json(const struct class_marks *marks, struct buffer *out);

/* The commands that a page quotes, each up to where its own words go. */
struct page_commands {
    const char *results; /* the results file as a shell word, after a space; NULL if none is kept */
    const char *check_flags; /* the same for the scheme's budgets and libraries */
};

/* One HTML page. It is given one sheet and no seed, so it cannot show another's, or the secret. */
void marks_write_page(const struct scheme *scheme, const struct mark_sheet *sheet,
                      const struct page_commands *commands, struct buffer *out);
/* A file name that is safe anywhere, and depends on this name alone. The caller frees it. */
char *marks_page_name(const char *name);
