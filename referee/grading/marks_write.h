/* Marks for people and programs. Whatever came from an entry is made safe for the form. */
#pragma once

#include "referee/grading/student_marks.h"

void marks_write_text(const struct class_marks *marks, struct buffer *out);
void marks_write_csv(const struct class_marks *marks, struct buffer *out);
void marks_write_json(const struct class_marks *marks, struct buffer *out);
