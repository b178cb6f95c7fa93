/*
 * A Mountain Goats bot. It tries each move on a copy of the position, and keeps the one that looks
 * best. Play it with: referee play goats FOLDER greedy
 * printf() is safe to use: it goes to the bot's log.
 */
#include <referee/goats.h>

/* How good the position is for the seat `me`. Start here to make the bot stronger. */
static double evaluate(const referee_position *position, int me)
{
    double value = referee_score(position, me);
    for (int mountain = REFEREE_GOATS_LOWEST; mountain <= REFEREE_GOATS_HIGHEST; mountain++) {
        /* A goat part of the way up is worth part of a token, if any are left. */
        double step = referee_goats_step(position, me, mountain);
        if (referee_goats_tokens_left(position, mountain) > 0)
            value += 0.5 * mountain * step / referee_goats_height(mountain);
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
    double best_value = -1;
    referee_position *after = referee_position_copy(position);
    for (size_t i = 0; i < count; i++) {
        referee_position_copy_into(after, position);
        referee_play(after, moves[i]);
        double value = evaluate(after, referee_seat_to_move(position));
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
