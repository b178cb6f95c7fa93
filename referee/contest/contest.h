/*
 * A contest: teams upload bots, each is checked, and those that pass play on a ladder. The results
 * file is the truth. What the loop knows of a team changes only once the file has.
 */
#pragma once

#include "protocol/budget_flags.h"
#include "protocol/setting_lists.h"
#include "referee/tournament/run.h"

enum {
    CONTEST_CLOSES_AS_STORED = -1,
    CONTEST_NEVER_CLOSES = 0,
};

struct contest_config {
    struct run_config run;        /* only its db, jobs, host and web */
    struct server_config network; /* only its lan, roster and encryption */
    int64_t closes;               /* seconds since 1970, or one of the above */
    struct setting_flags settings;
    struct budget_flags budgets;
    struct library_rule libraries;
};

/* `words` are the game and then the fixed marks. It returns once a signal has stopped it. */
bool contest_hold(const struct contest_config *config, const struct string_list *words,
                  struct error *err);
