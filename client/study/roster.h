/* The house strategies of a study. */
#pragma once

#include "client/bots/strategy.h"
#include "common/host/house.h"

enum {
    ROSTER_DEFAULT_NODES = 1000,
};

/* A bot that is named several times is one contender, in several seats. */
struct contender {
    char *name;
    char *spelled; /* a BOT that plays the same in `referee play`: expert:nodes=1000 */
    const struct strategy *strategy;
    struct house_choice choice;
};

struct roster {
    unsigned count;
    struct contender contenders[GAME_MAX_PLAYERS];
    unsigned named_count;
    uint8_t named[GAME_MAX_PLAYERS]; /* for each BOT that was named, its contender */
};

/* Adds a BOT or a NAME=BOT to a roster that began zeroed. Free the roster either way. */
bool roster_add(struct roster *roster, const struct game *game, const char *word,
                struct error *err);
void roster_free(struct roster *roster);

/* Who has this place at a table. The last bot named has every place that is left over. */
static inline unsigned roster_at(const struct roster *roster, unsigned place)
{
    return roster->named[place < roster->named_count ? place : roster->named_count - 1];
}

unsigned roster_count_seats(const struct roster *roster, unsigned contender, unsigned players);
