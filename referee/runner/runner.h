/* Plays fixtures, several at once. One that comes out void is played again. */
#pragma once

#include "common/sandbox/host.h"
#include "referee/runner/fixture.h"
#include "referee/runner/table.h"

struct remote_entrants;

enum runner_supply {
    RUNNER_GIVEN,
    RUNNER_NOT_YET, /* ask again in a moment */
    RUNNER_NO_MORE,
    RUNNER_BREAK_OFF, /* and the matches in progress are not wanted either */
};

struct runner_plan {
    struct host *host;
    const struct entrant *entrants;
    unsigned jobs;
    struct remote_entrants
        *remote_entrants; /* NULL without remote entries. The runner opens and closes them. */
    enum runner_supply (*next)(void *owner, struct fixture *fixture);
    /* For a match that is not void. */
    void (*on_result)(void *owner, const struct fixture *fixture, const struct table *table);
    /* For one that is. It is played again, unless that was its last try. */
    void (*on_void)(void *owner, const struct fixture *fixture, const struct table *table,
                    bool was_last_try);
    /* Optional: several times a second. */
    void (*on_tick)(void *owner);
    /* Optional, both or neither: for whatever else runs on the loop while matches are played. */
    bool (*on_open)(void *owner, struct loop *loop, struct error *err);
    void (*on_close)(void *owner, bool is_finished);
    void *owner;
};

/* Fails, with ERROR_SYSTEM, if a signal stopped it. */
bool runner_run(const struct runner_plan *plan, struct error *err);

/*
 * How many matches may run at once: `wanted`, or the cores for 0, but no more than the descriptors
 * and the free memory allow when each has `players` bots of `memory_kb`.
 */
unsigned runner_fit_jobs(unsigned wanted, unsigned players, int64_t memory_kb);
