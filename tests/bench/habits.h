/* What a seat did in one game of Chutes, by which a strategy is held to its name. */
#pragma once

#include "common/games/chutes/chutes.h"

enum habit {
    HABIT_FINISHED, /* 100 if it finished, so that a mean is a percentage */
    HABIT_PIECES,
    HABIT_HELD,     /* the percentage of its tokens held, over the game's turns */
    HABIT_BLOCKING, /* others' tokens in queues that it headed, added up over the rounds */
    HABIT_KINDS,
};

struct habits {
    double values[HABIT_KINDS];
};

extern const char *const habit_names[HABIT_KINDS];

/* Call it after every turn, with habits for each seat that start as zeros. */
void habits_observe(const struct chutes_state *state, struct habits *seats);
