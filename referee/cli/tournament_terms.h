/* A tournament's options, and the terms and the schedule that follow from them. */
#pragma once

#include "common/host/budget_flags.h"
#include "referee/cli/campaign.h"
#include "referee/cli/setting_lists.h"
#include "referee/cli/sprt_watch.h"
#include "referee/cli/standings_view.h"
#include "referee/tournament/schedule.h"

struct tournament_config {
    struct campaign_config campaign;
    struct setting_flags settings;
    struct budget_flags budgets;
    struct library_rule libraries;
    struct standings_config standings;
    struct sprt_watch sprt;
    bool is_gauntlet;
    int64_t rounds; /* 0 if it was not given */
    int64_t games_each;
    int64_t openings;
};

struct tournament {
    struct tournament_config *config;
    struct campaign campaign;
    struct setting_variants variants;
    struct schedule schedule;
    const struct contestant *first; /* as they were given */
};

/* Checks the format against the entries, before any file is touched. */
bool tournament_check(struct tournament *tournament, struct error *err);
/* Opens the results file, holds the terms against it, and plans the matches. */
bool tournament_plan(struct tournament *tournament, struct error *err);
