/* The results.json of a Gradescope autograder. */
#pragma once

#include "referee/grading/marks_page.h"

/* What the page would say, as a test for each part. */
bool gradescope_write_results(const struct page *page, struct error *err);
