/* The situations in which `referee check` tries a bot. Each game lists its own. */
#pragma once

#include "common/games/game.h"

enum {
    SCENARIO_MAX_SITUATIONS = 128,
    SCENARIO_NO_SITUATION = -1,
    SCENARIO_EACH_SEAT_IN_TURN = GAME_MAX_PLAYERS,
};

/* One or more ordinary matches against a house bot. */
struct scenario {
    char name[32]; /* for the command line */
    char title[96];
    struct settings settings;
    unsigned seat; /* the bot's, or SCENARIO_EACH_SEAT_IN_TURN */
    const char *opponent;

    /* Optional: matches are played until the bot has been asked in this many situations. */
    unsigned situations;
    /* Which of them the open turn is, from 0; or SCENARIO_NO_SITUATION. */
    int (*classify)(const void *state);
    /*
     * Optional: chooses the open turn's move while the position is being prepared, and returns
     * false once it is ready. `variant` differs from match to match.
     */
    bool (*prepare)(const void *state, unsigned bot_seat, unsigned variant, game_move *move);
};

struct game_scenarios {
    /* `scenario` comes with the default settings. False past the last. */
    bool (*describe)(unsigned index, struct scenario *scenario);
    /* Optional: what the course forbids, although the referee lets it pass. */
    const char *course_rule_title;
    bool (*course_rule)(const void *state, const json_t *action, struct error *err);
};
