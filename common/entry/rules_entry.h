/* The rules of a game that staff wrote, made ready to start as an entry is. */
#pragma once

#include "common/entry/entry.h"

/*
 * `path` is a Python file, a program, or a folder with game.py or a program called `game`. It is
 * frozen, and the entry is named after it. `code` is then the file that runs.
 */
struct entry *rules_entry_load(struct host *host, const char *path, struct error *err);
/* The house bot that runs a copy of those rules. `playouts` may be HOUSE_OPTION_UNSET. */
bool rules_entry_prepare_mcts(const struct game *game, int64_t playouts, struct entry *entry,
                              struct error *err);
