#include "common/games/cachex/internal.h"

/* The smallest, the two of the course's tournament (one has a barred centre), and the largest. */
static const unsigned sizes[] = {3, 8, 9, 15};
static const unsigned stolen_sizes[] = {8, 9};

static void describe_plain(unsigned size, unsigned seat, struct scenario *scenario)
{
    const char *colour = seat == CACHEX_RED ? "red" : "blue";
    snprintf(scenario->name, sizeof scenario->name, "size-%u-%s", size, colour);
    snprintf(scenario->title, sizeof scenario->title, "size %u, as %s", size, colour);
    scenario->settings.values[CACHEX_SETTING_SIZE] = size;
    scenario->seat = seat;
    scenario->opponent = "random";
}

/* By an opponent, not by a forced opening: course bots count on making every move themselves. */
static void describe_stolen(unsigned size, struct scenario *scenario)
{
    snprintf(scenario->name, sizeof scenario->name, "size-%u-stolen", size);
    snprintf(scenario->title, sizeof scenario->title, "size %u, as red, being stolen from", size);
    scenario->settings.values[CACHEX_SETTING_SIZE] = size;
    scenario->seat = CACHEX_RED;
    scenario->opponent = "thief";
}

static bool describe(unsigned index, struct scenario *scenario)
{
    size_t plain_count = 2 * COUNT_OF(sizes);
    if (index < plain_count)
        describe_plain(sizes[index / 2], index % 2, scenario);
    else if (index < plain_count + COUNT_OF(stolen_sizes))
        describe_stolen(stolen_sizes[index - plain_count], scenario);
    else
        return false;
    return true;
}

const struct game_scenarios cachex_scenarios = {.describe = describe};
