/* A hash (FNV-1a) of a game's moves, by which tests compare games. */
#pragma once

#include "client/study/local_game.h"

#include <criterion/criterion.h>

#define FINGERPRINT_EMPTY UINT64_C(0xCBF29CE484222325)
#define FINGERPRINT_PRIME UINT64_C(0x100000001B3)

/* Plays a turn, and fails the test if its move was not legal. */
static inline uint64_t fingerprint_turn(struct local_game *local, uint64_t so_far)
{
    const struct local_seat *seat = &local->seats[game_progress(local->state)->seat];
    game_move move;
    if (!local_game_step(local, &move))
        return so_far;
    size_t index = 0;
    while (index < seat->turn.legal_count && local->legal[index] != move)
        index++;
    if (index == seat->turn.legal_count)
        cr_assert_fail("%s chose the illegal move %u", seat->strategy->name, move);
    return (so_far ^ move) * FINGERPRINT_PRIME;
}

/* Plays the game to its end, and frees it. */
static inline uint64_t fingerprint_game(struct local_game *local)
{
    uint64_t fingerprint = FINGERPRINT_EMPTY;
    while (!game_is_over(local->state))
        fingerprint = fingerprint_turn(local, fingerprint);
    local_game_free(local);
    return fingerprint;
}
