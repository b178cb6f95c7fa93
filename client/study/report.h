/* A played study in each of its forms, appended to a buffer. */
#pragma once

#include "client/study/study.h"

/* Whole lines. */
void report_text(const struct study *study, struct buffer *out);
/* A whole file, with a row for each contender at each point. */
void report_csv(const struct study *study, struct buffer *out);
/* A whole page that needs no other file. It shows `command` as the way to repeat the study. */
void report_html(const struct study *study, const char *command, struct buffer *out);
