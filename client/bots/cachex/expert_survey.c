#include "client/bots/cachex/expert_survey.h"

enum {
    TEMPO_WORTH = 80,
    NARROW_COST = 25,
    THREAT_WORTH = 10,
    VICTIM_WORTH = 25,
    NEARNESS_WORTH = 300,
    DETOUR = 2,
};

static struct expert_prospects prospects_of(const struct expert_position *position, unsigned seat)
{
    return (struct expert_prospects){expert_paths_of(position, seat),
                                     expert_attacks_of(position, seat)};
}

struct expert_survey expert_survey_of(const struct expert_position *position)
{
    return (struct expert_survey){prospects_of(position, position->seat),
                                  prospects_of(position, cachex_opponent(position->seat))};
}

static int worth_of(const struct expert_prospects *prospects,
                    const struct expert_position *position, unsigned seat, int step_worth)
{
    /* A capture can open any wall, so no path is worse than a detour. */
    int longest = position->board.size + DETOUR;
    int length = prospects->paths.length < longest ? prospects->paths.length : longest;
    int narrows = length < longest ? prospects->paths.narrows : 2;
    return EXPERT_STONE_WORTH * position->stone_counts[seat] + position->merits[seat] +
           NEARNESS_WORTH / (length + 1) - step_worth * length - NARROW_COST * narrows +
           THREAT_WORTH * hex_set_count(prospects->attacks.threats) +
           VICTIM_WORTH * hex_set_count(prospects->attacks.victims);
}

int expert_survey_value(const struct expert_survey *survey, const struct expert_position *position,
                        int step_worth)
{
    return TEMPO_WORTH + worth_of(&survey->mover, position, position->seat, step_worth) -
           worth_of(&survey->waiter, position, cachex_opponent(position->seat), step_worth);
}
