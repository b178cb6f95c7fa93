#include "client/lib/turns.h"

#include "client/lib/misuse.h"

#include <assert.h>

static_assert(REFEREE_MAX_MOVES == GAME_MAX_MOVES, "a bot's array must hold every legal move");

/* A game without dice needs no roll to have moves. */
static bool has_moves(const referee_position *position)
{
    return !game_is_over(position->state) &&
           (game_progress(position->state)->rolled || !position->game->rules->roll);
}

size_t referee_legal_moves(const referee_position *position, referee_move moves[REFEREE_MAX_MOVES])
{
    check_position(__func__, position);
    check_given(__func__, "array of moves", moves);
    size_t count =
        has_moves(position) ? position->game->rules->legal_moves(position->state, moves) : 0;
    for (size_t i = 0; i < count; i++)
        moves[i] = move_marked(moves[i]);
    return count;
}

bool referee_is_legal(const referee_position *position, referee_move move)
{
    check_position(__func__, position);
    return move_is_marked(move) && has_moves(position) &&
           game_is_legal(position->game, position->state, move_unmarked(move));
}

void turns_open_next(referee_position *copy)
{
    const struct game *game = copy->game;
    game_move moves[GAME_MAX_MOVES];
    while (!game_is_over(copy->state) && !game_progress(copy->state)->rolled) {
        game_roll(game, copy->state, &copy->dice.chance);
        /* Only a game that can describe a skipped turn has any. */
        if (game->rules->write_skip && game->rules->legal_moves(copy->state, moves) == 0)
            game_skip(game, copy->state, NULL);
    }
}

void referee_play(referee_position *copy, referee_move move)
{
    check_copy(__func__, copy);
    game_play(copy->game, copy->state, check_legal(__func__, copy, move), &copy->dice.chance, NULL);
    turns_open_next(copy);
}
