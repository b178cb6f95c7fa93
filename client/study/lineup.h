/* The house strategies of a study. */
#pragma once

#include "client/bots/strategy.h"
#include "common/entry/house.h"

enum {
    LINEUP_DEFAULT_NODES = 1000,
};

/* A bot that is named several times is one contender, in several seats. */
struct contender {
    char *name;
    char *spelled; /* a BOT that plays the same in `referee play`: expert:nodes=1000 */
    const struct strategy *strategy;
    struct house_choice choice;
};

struct lineup {
    unsigned count;
    struct contender contenders[GAME_MAX_PLAYERS];
    unsigned named_count;
    uint8_t named[GAME_MAX_PLAYERS]; /* for each BOT that was named, its contender */
};

/* Adds a BOT or a NAME=BOT to a roster that began zeroed. Free the roster either way. */
bool lineup_add(struct lineup *lineup, const struct game *game, const char *word,
                struct error *err);
void lineup_free(struct lineup *lineup);

/* Who has this place at a table. The last bot named has every place that is left over. */
static inline unsigned lineup_at(const struct lineup *lineup, unsigned place)
{
    return lineup->named[place < lineup->named_count ? place : lineup->named_count - 1];
}

unsigned lineup_count_seats(const struct lineup *lineup, unsigned contender, unsigned players);
