/* What one token can hope for from each cell of this board. docs/experts/chutes.md explains it. */
#pragma once

#include "client/bots/chutes/expert_effort.h"
#include "common/games/chutes/chutes.h"

/* Both count for less the longer they take, since a rival may end the game first. */
struct chutes_prospect {
    double pieces; /* still to be collected, less the price of the turns that they take */
    double finish; /* 1 on the last cell, and towards 0 far from it */
};

struct chutes_table {
    struct chutes_prospect *prospects; /* by cell; on a hold, for a token at its head */
    uint16_t *key_to_beat;             /* by cell: a newcomer with no higher key has to queue */
    uint32_t queues[GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS]; /* the cells where that is not 0 */
    size_t queue_count;

    double turn_price;  /* in pieces: what another token could have made of the roll */
    double race_turns;  /* that a token needs from the start to the finish */
    unsigned sweeps;    /* completed; the prospects mean nothing before the first */
    uint32_t next_cell; /* of the sweep in progress */
};

size_t chutes_table_bytes(const struct chutes_state *state);
/* Call chutes_table_free afterwards. */
void chutes_table_init(struct chutes_table *table, const struct chutes_state *state);
void chutes_table_free(struct chutes_table *table);

/* Catches up with the queues and pots of this turn, and works on as far as the effort allows. */
void chutes_table_update(struct chutes_table *table, const struct chutes_state *state,
                         struct chutes_effort *effort);
/* Whether the first sweeps are done, after which an update is little work. */
bool chutes_table_is_settled(const struct chutes_table *table);

static inline bool chutes_table_must_queue(const struct chutes_table *table, uint32_t cell,
                                           uint32_t key)
{
    return key <= table->key_to_beat[cell];
}

/* For a token on `cell`, with or without others to wait for. */
struct chutes_prospect chutes_table_prospect(const struct chutes_table *table, uint32_t cell,
                                             bool is_queuing);
/* About how long a token with this prospect of finishing needs. */
double chutes_table_turns_to_finish(const struct chutes_table *table, double finish);
/* Where the exit roll sends a token from `hold`. Beyond the last cell, it would stay. */
int64_t chutes_exit_target(const struct chutes_state *state, uint32_t hold, uint32_t roll);
