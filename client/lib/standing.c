/* How a position of any game stands: whose turn it is, and who leads. */
#include "client/lib/misuse.h"
#include "common/games/measures.h"

static const struct progress *progress_of(const char *function, const referee_position *position)
{
    check_position(function, position);
    return game_progress(position->state);
}

int referee_players(const referee_position *position)
{
    return progress_of(__func__, position)->players;
}

int referee_seat_to_move(const referee_position *position)
{
    return progress_of(__func__, position)->seat;
}

long referee_turns_played(const referee_position *position)
{
    return progress_of(__func__, position)->turns_played;
}

long referee_round(const referee_position *position)
{
    return progress_of(__func__, position)->round;
}

bool referee_is_over(const referee_position *position)
{
    return game_is_over(progress_of(__func__, position));
}

double referee_score(const referee_position *position, int seat)
{
    check_seat(__func__, position, seat);
    return (double)position->game->score(position->state, (unsigned)seat) / GAME_SCORE_UNIT;
}

bool referee_has_forfeited(const referee_position *position, int seat)
{
    check_seat(__func__, position, seat);
    return game_has_forfeited(position->state, (unsigned)seat);
}

bool referee_is_winner(const referee_position *position, int seat)
{
    check_seat(__func__, position, seat);
    return game_is_over(position->state) &&
           measures_count_winners(position->game, position->state, (unsigned)seat) > 0;
}
