/* A match that the lobby has seated: its budgets, its seed, its house bots and its log lines. */
#pragma once

#include "common/entry/entry.h"
#include "referee/server/client.h"

struct match_terms {
    const struct game *game;
    struct settings settings;
    bool untimed;
};

/* Each seat has one or the other. The entries, which server->house_bots counts, are taken over. */
struct seating {
    struct client *clients[GAME_MAX_PLAYERS];
    struct entry *house_bots[GAME_MAX_PLAYERS];
};

void served_match_begin(struct server *server, const struct match_terms *terms,
                        const struct seating *seating);
void served_matches_void_all(struct server *server, const char *detail);
/* Takes a finished match off the leaderboard. */
bool served_match_uncount(struct server *server, const char *id, struct error *err);

void served_match_log_beginning(struct server *server, const struct match *match);
void served_match_log_result(struct server *server, const struct match *match);
