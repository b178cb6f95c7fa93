/* One scenario of a check, as a job: its matches are played one after another. */
#pragma once

#include "referee/grading/check.h"
#include "referee/runner/table.h"

/* Its owner embeds it, sets the first group, and zeroes the rest. */
struct check_trial {
    const struct check_request *request;
    struct scenario scenario;
    struct budget budget; /* the bot's */
    unsigned number;      /* of the match in progress; the owner sets it for `only_match` */
    /* The queue has done with it. `void_detail` is NULL if its results count. */
    void (*on_end)(struct check_trial *trial, const char *void_detail);

    struct check_result result;
    struct check_result course_rule; /* without a title if the game has none */
    enum verdict verdict;            /* of the bot's last match */

    struct job job;
    struct situations situations;
    char *void_detail;

    /* The match in progress. */
    struct table *table;
    struct entry *opponent;
    unsigned seat;
    void *asked_state; /* when the bot was last asked; NULL until then */
    struct buffer answer;
};

struct job *check_trial_job(struct check_trial *trial);
void check_trial_free(struct check_trial *trial);
