/* `referee check` on one entry, as a job for the queue. */
#pragma once

#include "referee/grading/check.h"
#include "referee/runner/queue.h"

/* Its owner embeds it, sets the first group, and zeroes the rest. */
struct check_job {
    struct check_request request; /* only the host, the game, the entry and the budgets */
    /* It was void at every try. */
    void (*on_given_up)(struct check_job *job, const char *detail);
    /* The last call: keep the results if they count, and free them. */
    void (*on_end)(struct check_job *job, bool counts);

    struct job job;
    struct check *check;
    struct buffer results; /* a JSON array */
    bool has_failure;
};

struct job *check_job_ready(struct check_job *job);
