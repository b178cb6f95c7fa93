/* Counts the work of one turn against its pace. A node is one landing that is looked at. */
#pragma once

#include "client/bots/pace.h"

enum {
    EXPERT_NODES_PER_CLOCK_READING = 8000
};

struct chutes_effort {
    struct pace pace;
    int64_t nodes;
    int64_t next_reading; /* the pace is not asked before this many nodes */
    bool is_spent;
};

static inline bool chutes_effort_is_spent(struct chutes_effort *effort)
{
    if (!effort->is_spent && effort->nodes >= effort->next_reading) {
        effort->is_spent = pace_is_over(&effort->pace, effort->nodes);
        effort->next_reading = effort->pace.nodes >= 0
                                   ? effort->pace.nodes
                                   : effort->nodes + EXPERT_NODES_PER_CLOCK_READING;
    }
    return effort->is_spent;
}
