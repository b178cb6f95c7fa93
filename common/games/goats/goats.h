/* Mountain Goats. docs/rules/goats.md has the rules, and claims.h the coding of a move. */
#pragma once

#include "common/games/goats/claims.h"

extern const struct game goats_game;

/* Indexes into settings.values. */
enum {
    GOATS_SETTING_PLAYERS,
    GOATS_SETTING_RULES,
    GOATS_SETTING_MAX_ROUNDS,
};

enum goats_rules {
    GOATS_COURSE,
    GOATS_PUBLISHED,
};

enum goats_ending {
    GOATS_BONUSES_GONE = 1,
    GOATS_MOUNTAINS_EMPTY,
    GOATS_ROUND_LIMIT,
};

enum {
    GOATS_MAX_PLAYERS = 5,
    GOATS_MOUNTAINS = GOATS_HIGHEST_SUM - GOATS_LOWEST_SUM + 1,
    GOATS_BONUSES = 4,
    GOATS_EMPTY_PILES_TO_END = 3,
};

/* Mountains are indexed from 0, for the one numbered GOATS_LOWEST_SUM. */
extern const uint8_t goats_heights[GOATS_MOUNTAINS];
/* In the order in which they are taken. */
extern const uint8_t goats_bonus_values[GOATS_BONUSES];

struct goats_player {
    uint8_t steps[GOATS_MOUNTAINS]; /* 0 is the foot, and the mountain's height its top */
    uint8_t tokens[GOATS_MOUNTAINS];
    uint8_t bonuses[GOATS_BONUSES]; /* their values */
    uint8_t bonus_count;
};

struct goats_state {
    struct progress progress;
    uint32_t max_rounds;
    uint8_t rules;            /* enum goats_rules */
    uint8_t dice[GOATS_DICE]; /* sorted, the ones unturned; stale unless progress.rolled */
    uint8_t piles[GOATS_MOUNTAINS];
    uint8_t bonuses_left;
    struct goats_player players[GOATS_MAX_PLAYERS];
};

/* What a claim does for the seat to move, without ending its turn or looking at the dice. */
void goats_apply(struct goats_state *state, game_move claim);
/* Tokens and bonuses, in whole points. */
unsigned goats_points(const struct goats_player *player);
unsigned goats_complete_sets(const struct goats_player *player);
unsigned goats_empty_piles(const struct goats_state *state);
/* How the game ends if the round finishes like this, or GAME_GOES_ON. */
uint8_t goats_due_ending(const struct goats_state *state);
