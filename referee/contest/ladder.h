/*
 * Chooses the table that teaches most about the entries' order: a pure function of the games so far
 * and a lot. It keeps a running estimate by the ratings' own model, because a full fit after every
 * game would cost too much. Nobody is shown that estimate.
 *
 * An entry is a slot for a team's present version. Only games between present versions count.
 */
#pragma once

#include "common/games/game.h"

enum {
    /* An entry needs no more games once its standard error is this small, or it has this many. */
    LADDER_SETTLED_ELO = 20,
    LADDER_MOST_GAMES = 400,
};

struct ladder;

/* A table plays `games_in_set` games: every rotation, under each variant of the settings. */
struct ladder *ladder_new(unsigned seats, unsigned games_in_set);
void ladder_free(struct ladder *ladder);

/* Gives the slot a new version, or none, and forgets its games. Any slot may be named. */
void ladder_reset(struct ladder *ladder, uint32_t entry, bool is_playing);
/* Takes it out of the choice for a while, or puts it back, with its games. */
void ladder_set_playing(struct ladder *ladder, uint32_t entry, bool is_playing);
/* Until its next reset, it waits its turn as if it had played so many more games. */
void ladder_set_handicap(struct ladder *ladder, uint32_t entry, unsigned games);
/* With an entry and a rank for each seat. A repeat teaches only that the pairing is spent. */
void ladder_add_game(struct ladder *ladder, const uint32_t *entries, const unsigned *ranks,
                     bool is_repeat);
/* Around adding stored games again, which is quicker if the estimate is made once, at the end. */
void ladder_begin_restoring(struct ladder *ladder);
void ladder_settle(struct ladder *ladder);

/* False if nothing is left to learn. */
bool ladder_choose(const struct ladder *ladder, uint64_t lot,
                   uint32_t table[static GAME_MAX_PLAYERS]);
/* 1 when a chosen table begins and -1 when it has ended, so that other jobs go to other entries. */
void ladder_add_busy(struct ladder *ladder, const uint32_t *table, int change);
