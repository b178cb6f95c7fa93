/* Remembers what searches found, since many orders of moves lead to the same position. */
#pragma once

#include "client/bots/cachex/position.h"

enum {
    EXPERT_MAX_PLY = 64,          /* the longest line that a search follows */
    EXPERT_TABLE_SLOTS = 1 << 18, /* 4 MB */
};

struct expert_finding {
    uint64_t key;
    int16_t at_least; /* the value for the seat to move lies between these */
    int16_t at_most;
    uint8_t move;
    uint8_t depth;
};

/* All zero to begin with. */
struct expert_table {
    struct expert_finding slots[EXPERT_TABLE_SLOTS];
};

/* NULL if nothing is known. */
const struct expert_finding *expert_table_find(const struct expert_table *table,
                                               const struct cachex_position *position);
/* Fills in the key. */
void expert_table_keep(struct expert_table *table, const struct cachex_position *position,
                       struct expert_finding finding);
