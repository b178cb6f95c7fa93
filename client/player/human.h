/* `player human`: a person at the host's keyboard, as a hosted bot. */
#pragma once

#include <stdbool.h>

/* Plays one match, and returns the exit status. `narrates` if the host does not show the moves. */
int human_run(bool narrates);
