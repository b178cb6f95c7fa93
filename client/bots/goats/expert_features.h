/* What the expert notices about each seat of a position: the inputs of its network. */
#pragma once

#include "common/games/goats/goats.h"

enum {
    GOATS_PLACES = 24,      /* where a goat can stand, on all the mountains together */
    GOATS_PILE_CLASSES = 5, /* 1, 2, 3, 4 or 5, more */
    GOATS_RIVAL_GAPS = 4,   /* the nearest rival is on top, or 1, 2 or more steps below */
    GOATS_HORIZON_CLASSES = 12,
    GOATS_LEAD_KNOTS = 13,
    GOATS_MOST_FEATURES_AT_ONCE = 4 * GOATS_MOUNTAINS + 12,
};

/* Where each family of features begins. A change here needs new weights. */
enum goats_feature {
    /* For each goat whose mountain still has tokens. */
    GOATS_PLACE_AND_PILE = 0,
    GOATS_PLACE_AND_RIVAL = GOATS_PLACE_AND_PILE + GOATS_PLACES * GOATS_PILE_CLASSES,
    GOATS_PLACE_FOR_SET = GOATS_PLACE_AND_RIVAL + GOATS_PLACES * GOATS_RIVAL_GAPS,
    GOATS_CROWD_BELOW_TOP = GOATS_PLACE_FOR_SET + GOATS_PLACES,
    /* The next bonus. */
    GOATS_TOKENS_MISSING = GOATS_CROWD_BELOW_TOP + 2 * GOATS_MOUNTAINS,
    GOATS_BONUS_AT_STAKE = GOATS_TOKENS_MISSING + GOATS_MOUNTAINS + 1,
    GOATS_BONUSES_LEFT = GOATS_BONUS_AT_STAKE + GOATS_MOUNTAINS + 1,
    /* The order of play, and the end. */
    GOATS_TABLE_AND_WAIT = GOATS_BONUSES_LEFT + 2 * (GOATS_BONUSES + 1),
    GOATS_PLACE_IN_ROUND = GOATS_TABLE_AND_WAIT + (GOATS_MAX_PLAYERS - 1) * GOATS_MAX_PLAYERS,
    GOATS_HORIZON = GOATS_PLACE_IN_ROUND + 2 * GOATS_MAX_PLAYERS,
    /* The score. */
    GOATS_LEAD_OVER_BEST = GOATS_HORIZON + 2 * GOATS_HORIZON_CLASSES,
    GOATS_LEAD_OVER_MEAN = GOATS_LEAD_OVER_BEST + GOATS_LEAD_KNOTS,
    GOATS_FEATURES,
};

/* Only those that are not 0. */
struct goats_features {
    unsigned count;
    uint16_t indexes[GOATS_MOST_FEATURES_AT_ONCE];
    float amounts[GOATS_MOST_FEATURES_AT_ONCE];
};

/* For a game that goes on. A seat that has forfeited gets no features, and is nobody's rival. */
void goats_describe_seats(const struct goats_state *state,
                          struct goats_features seats[static GOATS_MAX_PLAYERS]);
