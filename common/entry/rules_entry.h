/* The rules of a game that staff wrote, made ready to start as an entry is. */
#pragma once

#include "common/entry/entry.h"

/*
 * `path` is a Python file, a program, or a folder with game.py or a program called `game`. It is
 * frozen, and the entry is named after it. `code` is then the file that runs.
 */
struct entry *rules_entry_load(struct host *host, const char *path, struct error *err);
