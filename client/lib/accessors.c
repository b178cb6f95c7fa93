#include "client/lib/insides.h"

#include <assert.h>

static_assert(REFEREE_MAX_MOVES == GAME_MAX_MOVES, "a bot's array must hold every legal move");

const char *referee_match_game(const referee_match *match)
{
    return match->game->name;
}

unsigned referee_match_players(const referee_match *match)
{
    return match->game->players(&match->settings);
}

unsigned referee_match_seat(const referee_match *match)
{
    return match->seat;
}

uint32_t referee_match_seed(const referee_match *match)
{
    return match->seed;
}

const referee_match *referee_turn_match(const referee_turn *turn)
{
    return turn->match;
}

const referee_position *referee_turn_position(const referee_turn *turn)
{
    return turn->position;
}

int64_t referee_turn_cpu_left_ms(const referee_turn *turn)
{
    return turn->cpu_left_ms;
}

int64_t referee_turn_wall_left_ms(const referee_turn *turn)
{
    return turn->wall_left_ms;
}

size_t referee_legal_moves(const referee_position *position, referee_move moves[REFEREE_MAX_MOVES])
{
    return game_is_over(position->state) ? 0 : position->game->legal_moves(position->state, moves);
}
