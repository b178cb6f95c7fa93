/* The games that staff wrote and that this run was given: only these can be played. */
#pragma once

#include "common/entry/entry.h"

struct rules_source {
    struct host host; /* its own, so that the frozen copy lies outside the bots' workspace */
    struct entry *entry;
    const struct game *game;
    struct rules_source *next;
};

/* Freezes the rules and asks them, confined, for their description. It blocks. */
const struct game *rules_load(const char *path, const struct host_config *config,
                              struct error *err);
/* Fails unless the rules of a record's game are built in, or were loaded just as they were then. */
bool rules_check_at_hand(const struct game *recorded, struct error *err);
/* NULL unless rules with this game's hash were loaded. */
struct rules_source *rules_source_of(const struct game *game);
/* Removes the frozen copies, once nothing runs. */
void rules_unload_all(void);
