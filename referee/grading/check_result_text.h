/* A check result, for the bot's author. */
#pragma once

#include "referee/grading/check.h"

/* One line: pass or FAIL, what was tried, and the peak time and memory. */
void check_result_write_line(const struct check_result *check_result,
                             const struct text_style *style);
/* For a failure: the position, the answer, the rule, and `command` with the case after it. */
void check_result_write_cause(const struct check_result *check_result, const char *command,
                              struct buffer *out);
/* The same without the position, and with only the rule's first line. */
void check_result_write_brief_cause(const struct check_result *check_result, const char *command,
                                    struct buffer *out);
