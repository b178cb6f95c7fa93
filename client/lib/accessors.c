/* What a bot may ask of its match and its turn. */
#include "client/lib/misuse.h"

const char *referee_match_game(const referee_match *match)
{
    check_given(__func__, "match", match);
    return match->game->name;
}

int referee_match_players(const referee_match *match)
{
    check_given(__func__, "match", match);
    return (int)match->game->players(&match->settings);
}

int referee_match_seat(const referee_match *match)
{
    check_given(__func__, "match", match);
    return (int)match->seat;
}

uint32_t referee_match_seed(const referee_match *match)
{
    check_given(__func__, "match", match);
    return match->seed;
}

const referee_position *referee_match_position(const referee_match *match)
{
    check_given(__func__, "match", match);
    return match->position;
}

const referee_match *referee_turn_match(const referee_turn *turn)
{
    check_given(__func__, "turn", turn);
    return turn->match;
}

const referee_position *referee_turn_position(const referee_turn *turn)
{
    check_given(__func__, "turn", turn);
    return turn->position;
}

int64_t referee_turn_cpu_left_ms(const referee_turn *turn)
{
    check_given(__func__, "turn", turn);
    return turn->cpu_left_ms;
}

int64_t referee_turn_wall_left_ms(const referee_turn *turn)
{
    check_given(__func__, "turn", turn);
    return turn->wall_left_ms;
}
