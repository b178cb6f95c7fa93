/* A finding of an examination, for the bot's author. */
#pragma once

#include "referee/daemon/examination.h"

/* One line: pass or FAIL, what was tried, and the peak time and memory. */
void finding_write_line(const struct finding *finding, const struct picture *picture);
/* For a failure: the position, the answer, the rule, and `command` with the case after it. */
void finding_write_cause(const struct finding *finding, const char *command, struct buffer *out);
/* The same without the position, and with only the rule's first line. */
void finding_write_brief_cause(const struct finding *finding, const char *command,
                               struct buffer *out);
