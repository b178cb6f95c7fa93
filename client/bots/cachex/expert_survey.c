#include "client/bots/cachex/expert_survey.h"

enum {
    STONE_WORTH = 100,
    TEMPO_WORTH = 80,     /* of being the one to move */
    STEP_COST = 100,      /* for each stone that the path still needs */
    NEARNESS_WORTH = 300, /* divided by the path's length, so that the last steps count most */
    NARROW_COST = 50,     /* for each hex that the path cannot do without */
    THREAT_WORTH = 22,
    DETOUR = 2, /* how much longer than the board a path can count as */
    DETOUR_NARROWS = 2,
};

static struct expert_prospects prospects_of(const struct cachex_position *position, unsigned seat)
{
    return (struct expert_prospects){expert_paths_of(position, seat),
                                     expert_attacks_of(position, seat)};
}

struct expert_survey expert_survey_of(const struct cachex_position *position)
{
    return (struct expert_survey){prospects_of(position, position->seat),
                                  prospects_of(position, cachex_opponent(position->seat))};
}

static int worth_of(const struct expert_prospects *prospects,
                    const struct cachex_position *position, unsigned seat, int victim_worth)
{
    /* A capture can open any wall, so no path is worse than a detour. */
    int longest = position->board.size + DETOUR;
    int length = prospects->paths.length < longest ? prospects->paths.length : longest;
    int narrows = length < longest ? prospects->paths.narrows : DETOUR_NARROWS;
    return STONE_WORTH * position->stone_counts[seat] + position->merits[seat] +
           NEARNESS_WORTH / (length + 1) - STEP_COST * length - NARROW_COST * narrows +
           THREAT_WORTH * hex_set_count(prospects->attacks.threats) +
           victim_worth * hex_set_count(prospects->attacks.victims);
}

int expert_survey_value(const struct expert_survey *survey, const struct cachex_position *position,
                        int victim_worth)
{
    return TEMPO_WORTH + worth_of(&survey->mover, position, position->seat, victim_worth) -
           worth_of(&survey->waiter, position, cachex_opponent(position->seat), victim_worth);
}
