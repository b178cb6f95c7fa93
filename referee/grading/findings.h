/* A check's results as they are stored: one JSON array. */
#pragma once

#include "referee/grading/check.h"

struct findings {
    struct buffer text;
    bool has_failure;
};

void findings_add(struct findings *findings, const struct check_result *check_result);
/* Ends the array, which may be empty. Call it once. */
const char *findings_finish(struct findings *findings);
void findings_free(struct findings *findings);
