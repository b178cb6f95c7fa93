/* A game that staff wrote, as far as its description tells. Nothing here can run its rules. */
#pragma once

#include "common/games/game.h"

struct entry;

enum {
    STAFF_MAX_SETTINGS = 15, /* with "players" */
    STAFF_NAME_SIZE = 33,
};

struct staff_game {
    struct game game;
    const char *hash;
    unsigned answer_seconds; /* that the rules may take for one step */
    bool withdraws;          /* it can go on after a forfeit */
    bool is_hidden;
    const struct entry *process; /* how its rules are started, once they are loaded */

    char name[STAFF_NAME_SIZE];
    struct setting settings[STAFF_MAX_SETTINGS + 1];
    struct staff_game *next; /* of all that have been described */
};

static inline const struct staff_game *staff_game(const struct game *game)
{
    return CONTAINER_OF(game, const struct staff_game, game);
}

bool staff_game_check_name(const char *name, struct error *err);
/* For a client, which learns the rest at `start`. `folder` holds any support for bots, or is NULL.
 */
const struct game *staff_game_by_name(const char *name, const char *folder, struct error *err);
/* It lives as long as the program, and is the same for equal arguments. For any thread. */
const struct game *staff_game_of(const char *name, const json_t *description, struct error *err);
