/* Shares a bot's clocks out over its turns, so that it never loses on time. */
#pragma once

#include "client/bots/strategy.h"

/* How much one turn may think: a fixed amount of work if one was asked for, and otherwise time. */
struct pace {
    int64_t nodes;        /* below 0 to go by the clocks */
    int64_t cpu_until_ns; /* of this thread */
    int64_t wall_until_ns;
};

struct pace_request {
    int64_t nodes;        /* the bot's option: below 0 if it was not given */
    double turns_left;    /* that it expects to have, this one included */
    int64_t reserve_us;   /* kept back for the worst case of turns played without thinking */
    int64_t unlimited_ms; /* for one turn, when there are no clocks */
};

struct pace pace_begin(const struct strategy_turn *turn, struct pace_request request);
/* Going by the clocks, this costs a system call: ask about every 100 microseconds of work. */
bool pace_is_over(const struct pace *pace, int64_t nodes_done);
