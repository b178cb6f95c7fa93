#include "client/bots/cachex/expert_table.h"

/* The same stones are another position while the steal is open, or the last turn is in sight. */
static uint64_t key_of(const struct cachex_position *position)
{
    unsigned turns = position->turns_played;
    bool turn_matters = turns <= 1 || turns + 2 * EXPERT_MAX_PLY >= CACHEX_MAX_TURNS;
    struct prng mixer = {.state = turn_matters ? 2 + turns : position->seat};
    return position->key ^ prng_next(&mixer);
}

const struct expert_finding *expert_table_find(const struct expert_table *table,
                                               const struct cachex_position *position)
{
    uint64_t key = key_of(position);
    const struct expert_finding *slot = &table->slots[key % EXPERT_TABLE_SLOTS];
    return slot->key == key ? slot : NULL;
}

void expert_table_keep(struct expert_table *table, const struct cachex_position *position,
                       struct expert_finding finding)
{
    finding.key = key_of(position);
    table->slots[finding.key % EXPERT_TABLE_SLOTS] = finding;
}
