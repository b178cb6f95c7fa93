#include "common/games/cachex/internal.h"

/* The smallest, the two of the course's tournament (one has a barred centre), and the largest. */
static const unsigned sizes[] = {3, 8, 9, 15};
static const unsigned stolen_sizes[] = {8, 9};

static void describe_plain(unsigned size, unsigned seat, struct trial *trial)
{
    const char *colour = seat == CACHEX_RED ? "red" : "blue";
    snprintf(trial->name, sizeof trial->name, "size-%u-%s", size, colour);
    snprintf(trial->title, sizeof trial->title, "size %u, as %s", size, colour);
    trial->settings.values[CACHEX_SETTING_SIZE] = size;
    trial->seat = seat;
    trial->opponent = "random";
}

/* By an opponent, not by a forced opening: course bots count on making every move themselves. */
static void describe_stolen(unsigned size, struct trial *trial)
{
    snprintf(trial->name, sizeof trial->name, "size-%u-stolen", size);
    snprintf(trial->title, sizeof trial->title, "size %u, as red, being stolen from", size);
    trial->settings.values[CACHEX_SETTING_SIZE] = size;
    trial->seat = CACHEX_RED;
    trial->opponent = "thief";
}

static bool describe(unsigned index, struct trial *trial)
{
    size_t plain_count = 2 * COUNT_OF(sizes);
    if (index < plain_count)
        describe_plain(sizes[index / 2], index % 2, trial);
    else if (index < plain_count + COUNT_OF(stolen_sizes))
        describe_stolen(stolen_sizes[index - plain_count], trial);
    else
        return false;
    return true;
}

const struct game_trials cachex_trials = {.describe = describe};
