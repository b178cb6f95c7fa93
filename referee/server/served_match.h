/* A match that the lobby has seated: its budgets, its seed, and its house bots. */
#pragma once

#include "referee/server/lobby.h"

/* Each seat has one or the other. The entries, which lobby->house_bots counts, are taken over. */
struct seating {
    struct client *clients[GAME_MAX_PLAYERS];
    struct entry *house_bots[GAME_MAX_PLAYERS];
};

void served_match_begin(struct lobby *lobby, const struct match_terms *terms,
                        const struct seating *seating);
/* Takes a finished match off the leaderboard. */
bool served_match_uncount(struct server *server, const char *id, struct error *err);
