/* A tournament's options, and the terms and the schedule that follow from them. */
#pragma once

#include "protocol/budget_flags.h"
#include "protocol/setting_lists.h"
#include "referee/ratings/sprt_watch.h"
#include "referee/ratings/standings_view.h"
#include "referee/tournament/rounds.h"

struct tournament_config {
    struct run_config run;
    struct setting_flags settings;
    struct budget_flags budgets;
    struct library_rule libraries;
    struct standings_config standings;
    struct sprt_watch sprt;
    bool is_gauntlet;
    const struct format *format; /* Swiss or knockout; otherwise NULL */
    const char *seeding_path;
    int64_t top;
    int64_t rounds; /* 0 if it was not given */
    int64_t games_each;
    int64_t openings;
};

struct tournament {
    struct tournament_config *config;
    struct tournament_run run;
    struct setting_variants variants;
    struct schedule schedule;
    struct rounds rounds;        /* if the format has them */
    const struct entrant *first; /* as they were given */
};

/* Checks the format against the entries, before any file is touched. */
bool tournament_check(struct tournament *tournament, struct error *err);
/* Opens the results file, holds the terms against it, and plans the matches. */
bool tournament_plan(struct tournament *tournament, struct error *err);

/* tournament_rounds.c: the same two steps' part for a Swiss or a knockout. */
bool tournament_check_rounds(const struct tournament *tournament, struct error *err);
bool tournament_plan_rounds(struct tournament *tournament, struct error *err);

/* tournament.c: all of it, to the standings. `words` are the game and then the BOTs. */
bool tournament_hold(struct tournament_config *config, const struct string_list *words,
                     struct error *err);
