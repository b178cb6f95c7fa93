/* What the expert notices in a position, and what it thinks that is worth. */
#pragma once

#include "client/bots/cachex/expert_diamonds.h"
#include "client/bots/cachex/expert_paths.h"

enum {
    EXPERT_VICTIM_WORTH =
        60, /* of a stone that could be captured, unless an option says otherwise */
};

struct expert_prospects {
    struct expert_paths paths;
    struct expert_attacks attacks;
};

struct expert_survey {
    struct expert_prospects mover;
    struct expert_prospects waiter;
};

struct expert_survey expert_survey_of(const struct cachex_position *position);
/* A guess for the seat to move, in hundredths of a stone. */
int expert_survey_value(const struct expert_survey *survey, const struct cachex_position *position,
                        int victim_worth);

static inline bool expert_can_win(const struct expert_survey *survey)
{
    return survey->mover.paths.length == 1;
}

static inline bool expert_must_defend(const struct expert_survey *survey)
{
    return survey->waiter.paths.length == 1;
}
