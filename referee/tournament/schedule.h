/* A tournament's matches. They follow from its seed, its entries' names and its terms alone. */
#pragma once

#include "referee/runner/fixture.h"
#include "referee/tournament/draw.h"

enum {
    SCHEDULE_MAX_MATCHES = 4000000,
};

struct schedule_plan {
    const struct game *game;
    const char *seed;
    const struct entrant *entrants; /* sorted by name */
    unsigned entrant_count;
    uint32_t challenger; /* who is in every match of a gauntlet, or FIXTURE_NOBODY */
    unsigned opening_moves;
    struct budget (*budget_of)(const void *context, const struct entrant *entrant,
                               const struct settings *settings);
    const void *context;
};

/* Set `plan`, and zero the rest. */
struct schedule {
    struct fixture_list list;
    struct schedule_plan plan;
    struct buffer matches;
    struct buffer members; /* of all the groups */
};

/* Every group in every seat rotation. `settings` must outlive the schedule. */
bool schedule_add_round(struct schedule *schedule, const struct settings *settings, uint32_t round,
                        struct error *err);
/* One group in every seat rotation. `meeting` counts its earlier tables in this round. */
bool schedule_add_table(struct schedule *schedule, const struct settings *settings, uint32_t round,
                        uint32_t meeting, const uint32_t *group, struct error *err);
bool schedule_add_draw(struct schedule *schedule, const struct settings *settings, uint32_t round,
                       const struct draw *draw, struct error *err);
void schedule_free(struct schedule *schedule);
