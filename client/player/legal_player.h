/* The house bot `random` for a game that staff wrote, of which it knows only `legal`. */
#pragma once

/* Plays one match on standard input and output, and returns the exit status. */
int legal_player_run(void);
