/* `player` as a house bot. */
#pragma once

#include "common/base/error.h"

/* Whether `word` names a house bot of some game. */
bool house_player_knows(const char *word);
/* Plays one hosted match on standard input and output, and returns the exit status. */
int house_player_run(const char *word);
/* Describes every game's house bots on standard output. */
void house_player_list(void);
