/*
 * The drawn tables, kept in the results file. The same entries and number of games always get the
 * tables that they had before, and any others build on those that have been played.
 */
#pragma once

#include "protocol/setting_lists.h"
#include "referee/tournament/run.h"
#include "referee/tournament/schedule.h"

struct draw_request {
    const struct tournament_run *run;
    const struct schedule_plan *plan;
    const struct setting_variants *variants;
    unsigned games_each;
};

/* One draw for each variant of the settings. They come empty, with their seats set. */
bool stored_draws_make(const struct draw_request *request, struct draw *draws, struct error *err);
