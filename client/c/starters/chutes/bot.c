/*
 * A Chutes and Ladders bot. It previews where each token would go, and moves the one that looks
 * best. Play it with: referee play chutes FOLDER greedy
 * printf() is safe to use: it goes to the bot's log.
 */
#include <referee/chutes.h>

/* How good a move is. Start here to make the bot stronger: it does not yet avoid holds. */
static double evaluate(const referee_position *position, referee_move move)
{
    referee_chutes_settings settings = referee_chutes_get_settings(position);
    referee_chutes_option option = referee_chutes_preview(position, move);
    double value = option.treasure * settings.piece_value;
    if (option.cell == settings.last_cell)
        value += settings.finish_value;
    /* Between equal points, prefer the token that gets furthest. */
    return value + (double)option.cell / settings.last_cell;
}

static referee_move choose(const referee_turn *turn, void *context)
{
    (void)context;
    const referee_position *position = referee_turn_position(turn);
    referee_move moves[REFEREE_MAX_MOVES];
    size_t count = referee_legal_moves(position, moves);

    referee_move best = moves[0];
    for (size_t i = 1; i < count; i++) {
        if (evaluate(position, moves[i]) > evaluate(position, best))
            best = moves[i];
    }
    return best;
}

int main(void)
{
    return referee_run(&(referee_bot){.choose = choose});
}
