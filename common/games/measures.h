/*
 * What studies and tournaments measure in a game, for each seat. Measures only look at states, from
 * outside, so ordinary play and searches pay nothing for them.
 */
#pragma once

#include "common/games/game.h"

enum {
    MEASURES_MAX = 12,
};

enum measure_kind {
    MEASURE_AMOUNT,  /* from 0 up */
    MEASURE_PERCENT, /* from 0 to 100 */
    MEASURE_RATE,    /* 100 if something happened and 0 if not; a tie may split it */
};

struct measure {
    const char *name;  /* of its CSV column and its chart's file */
    const char *title; /* short, for a table or a chart */
    const char *help;  /* a sentence */
    enum measure_kind kind;
    bool is_of_game; /* the same for every seat */
    /* One of these two. The second is added up over the seat's turns, as each one begins. */
    double (*at_end)(const struct game *game, const void *state, unsigned seat);
    double (*each_turn)(const void *state, unsigned seat);
};

/* These suit any game, and a game's own list may name them. */
extern const struct measure measure_wins;
extern const struct measure measure_points;
extern const struct measure measure_rounds;

struct measures {
    const struct game *game;
    size_t count;
    const struct measure *items[MEASURES_MAX];
};

/* How many seats share the win with this one, itself included. 0 if it has not won. */
unsigned measures_count_winners(const struct game *game, const void *state, unsigned seat);

/* The game's own, or else some that suit any game. */
struct measures measures_of(const struct game *game);

/* The values of one match. Zero it before the first turn. */
struct readings {
    double seats[GAME_MAX_PLAYERS][MEASURES_MAX];
};

/* Call it before every turn, a skipped or forfeited one too. */
void measures_read_turn(const struct measures *measures, const void *state,
                        struct readings *readings);
void measures_read_end(const struct measures *measures, const void *state,
                       struct readings *readings);
