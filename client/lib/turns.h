/* Moves a copy on, with imagined dice. */
#pragma once

#include "client/lib/internal.h"

/* Rolls, and skips turns, until a seat has a legal move or the game is over. */
void turns_open_next(referee_position *copy);
