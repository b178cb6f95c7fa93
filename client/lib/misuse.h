/*
 * Checks on what a bot passes to the library. One that fails does not return. `function` is the
 * public function that the bot called.
 */
#pragma once

#include "client/lib/internal.h"

_Noreturn void misuse(const char *function, const char *format, ...) PRINTF_LIKE(2);
/* Says why a move is not legal, in a sentence that opens with `lead` and the move. */
void misuse_explain_move(const referee_position *position, referee_move move, const char *lead,
                         struct error *flaw);

void check_given(const char *function, const char *what, const void *pointer);
void check_range(const char *function, const char *what, int value, int least, int most);
void check_position(const char *function, const referee_position *position);
/* For a position that is to be changed. */
void check_copy(const char *function, const referee_position *position);
/* Returns the position's state. */
const void *check_game(const char *function, const referee_position *position,
                       const struct game *game);
void check_seat(const char *function, const referee_position *position, int seat);
/* Each returns the game's own code for the move. */
game_move check_move(const char *function, referee_move move);
game_move check_legal(const char *function, const referee_position *position, referee_move move);
