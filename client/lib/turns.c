#include "client/lib/turns.h"

#include "client/lib/misuse.h"
#include "common/games/cachex/cachex.h"

#include <assert.h>

static_assert(REFEREE_MAX_MOVES == GAME_MAX_MOVES, "a bot's array must hold every legal move");

/* A game without dice needs no roll to have moves. */
static bool has_moves(const referee_position *position)
{
    return !game_is_over(position->state) &&
           (game_progress(position->state)->rolled || !position->game->roll);
}

size_t referee_legal_moves(const referee_position *position, referee_move moves[REFEREE_MAX_MOVES])
{
    check_position(__func__, position);
    check_given(__func__, "array of moves", moves);
    size_t count = has_moves(position) ? position->game->legal_moves(position->state, moves) : 0;
    for (size_t i = 0; i < count; i++)
        moves[i] = move_marked(moves[i]);
    return count;
}

/* Listing up to 225 moves in order to check one would cost a search more than playing it does. */
static bool is_legal_in_cachex(const struct cachex_state *state, game_move move)
{
    if (move == CACHEX_STEAL)
        return cachex_may_steal(state);
    return move < CACHEX_GRID && state->board.hexes[move] == CACHEX_EMPTY &&
           move != cachex_barred_hex(state);
}

bool referee_is_legal(const referee_position *position, referee_move move)
{
    check_position(__func__, position);
    if (!move_is_marked(move) || !has_moves(position))
        return false;
    if (position->game == &cachex_game)
        return is_legal_in_cachex(position->state, move_unmarked(move));

    game_move moves[GAME_MAX_MOVES];
    size_t count = position->game->legal_moves(position->state, moves);
    for (size_t i = 0; i < count; i++) {
        if (moves[i] == move_unmarked(move))
            return true;
    }
    return false;
}

void turns_open_next(referee_position *copy)
{
    const struct game *game = copy->game;
    game_move moves[GAME_MAX_MOVES];
    while (!game_is_over(copy->state) && !game_progress(copy->state)->rolled) {
        game_roll(game, copy->state, &copy->dice.chance);
        /* Only a game that can describe a skipped turn has any. */
        if (game->write_skip && game->legal_moves(copy->state, moves) == 0)
            game_skip(game, copy->state, NULL);
    }
}

void referee_play(referee_position *copy, referee_move move)
{
    check_copy(__func__, copy);
    game_play(copy->game, copy->state, check_legal(__func__, copy, move), &copy->dice.chance, NULL);
    turns_open_next(copy);
}
