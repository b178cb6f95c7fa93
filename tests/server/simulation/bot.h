/* A client that joins match after match, follows its script in each, and has a bad connection. */
#pragma once

#include "common/base/prng.h"
#include "tests/server/simulation/connection.h"
#include "tests/server/simulation/script.h"

struct bot {
    char name[16];
    struct prng luck;
    struct bot_connection connection;
    int64_t returns_at; /* a tick */
    char *session;
    bool is_greeted; /* it knows where it stands on this connection */
    bool has_joined;
    size_t wish; /* which terms it asks for next */

    char *match; /* NULL between matches */
    struct script script;
    int64_t ticks_to_spare; /* that mishaps may still cost it in this match */
    json_t *events;         /* since the latest `start` */
    struct buffer last_action;
    json_t *ends;        /* by match: its result, and all the events that it was told */
    bool may_hear_again; /* an `end`, which follows `welcome` in case it was lost */
};

void bot_open(struct bot *bot, unsigned number);
void bot_tick(struct bot *bot, bool may_join);
void bot_close(struct bot *bot);
