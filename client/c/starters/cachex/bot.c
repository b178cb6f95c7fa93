/*
 * A Cachex bot. It tries each move on a copy of the position, and keeps the one that looks best.
 * Play it with: referee play cachex FOLDER greedy
 * printf() is safe to use: it goes to the bot's log.
 */
#include <referee/cachex.h>

#include <limits.h>
#include <stdlib.h>

/* How good the position is for the seat `me`. Start here to make the bot stronger. */
static int evaluate(const referee_position *position, int me)
{
    if (referee_is_over(position) && !referee_is_winner(position, 1 - me))
        return INT_MAX;
    int size = referee_cachex_size(position);
    int value = 0;
    for (int r = 0; r < size; r++) {
        for (int q = 0; q < size; q++) {
            /* Red joins the first row to the last, so it likes the middle column; Blue the row. */
            int off_centre = abs((me == REFEREE_CACHEX_RED ? q : r) - size / 2);
            int owner = (int)referee_cachex_at(position, r, q);
            if (owner == me)
                value += size - off_centre;
            else if (owner != REFEREE_CACHEX_EMPTY)
                value -= size;
        }
    }
    return value;
}

static referee_move choose(const referee_turn *turn, void *context)
{
    (void)context;
    const referee_position *position = referee_turn_position(turn);
    referee_move moves[REFEREE_MAX_MOVES];
    size_t count = referee_legal_moves(position, moves);

    referee_move best = moves[0];
    int best_value = INT_MIN;
    referee_position *after = referee_position_copy(position);
    for (size_t i = 0; i < count; i++) {
        referee_position_copy_into(after, position);
        referee_play(after, moves[i]);
        int value = evaluate(after, referee_seat_to_move(position));
        if (value > best_value) {
            best = moves[i];
            best_value = value;
        }
    }
    referee_position_free(after);
    return best;
}

int main(void)
{
    return referee_run(&(referee_bot){.choose = choose});
}
