/* A fixture as a job for the queue: played, and saved once it counts. */
#pragma once

#include "referee/runner/fixture.h"
#include "referee/runner/queue.h"
#include "referee/runner/save.h"

struct match_job;

/* Whoever makes such jobs embeds it. */
struct match_owner {
    struct host *host;
    struct store_writer *writer; /* NULL if the matches are not kept */
    /* Needed with remote entrants: gives them their seats in the plan. False for "not yet". */
    bool (*seat_remote)(struct match_job *job, struct table_plan *plan);
    /* Optional: each try is over. If the match is kept, and not void, job->save has its outcome. */
    void (*on_played)(struct match_job *job, const struct table *table);
    void (*on_void)(struct match_job *job, const char *detail, bool was_last_try);
    /* Optional: a kept match counts, and goes to the writer. */
    void (*on_counted)(struct match_job *job, const struct outcome *outcome);
    /* Optional: the job is over, and has handed the writer whatever counts. */
    void (*on_end)(struct match_job *job);
    bool keeps_all_logs; /* not only those of forfeits */
};

struct match_job {
    struct job job;
    struct match_owner *owner;
    struct fixture fixture;
    struct entrant *entrants[GAME_MAX_PLAYERS]; /* set by the owner; NULL for an empty seat */
    char id[STORE_KEY_SIZE];
    struct table *table;
    struct save_job *save;
};

struct match_job *match_job_new(struct match_owner *owner, const struct fixture *fixture);
