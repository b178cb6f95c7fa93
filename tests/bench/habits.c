#include "tests/bench/habits.h"

const char *const habit_names[HABIT_KINDS] = {
    [HABIT_FINISHED] = "finished %",
    [HABIT_PIECES] = "pieces",
    [HABIT_HELD] = "held %",
    [HABIT_BLOCKING] = "blocking",
};

static unsigned others_kept_waiting(const struct chutes_state *state, unsigned seat,
                                    const struct chutes_token *token)
{
    if (token->key == 0 || token->place > 0 || chutes_cells(state)[token->cell].tile == CHUTES_HOLD)
        return 0;
    uint16_t queue[GAME_MAX_PLAYERS * CHUTES_MAX_TOKENS];
    size_t length = chutes_list_queue(state, token->cell, queue);
    unsigned count = 0;
    for (size_t i = 0; i < length; i++)
        count += queue[i] / state->tokens_each != seat;
    return count;
}

void habits_observe(const struct chutes_state *state, struct habits *seats)
{
    const struct progress *progress = &state->progress;
    for (unsigned seat = 0; seat < progress->players; seat++) {
        const struct chutes_token *tokens = chutes_tokens_of(state, seat);
        double held = 0;
        double waiting = 0;
        for (unsigned i = 0; i < state->tokens_each; i++) {
            held += tokens[i].key != 0;
            waiting += others_kept_waiting(state, seat, &tokens[i]);
        }
        double *values = seats[seat].values;
        values[HABIT_FINISHED] =
            progress->ending == CHUTES_FINISH && progress->seat == seat ? 100 : 0;
        values[HABIT_PIECES] = (double)state->treasure[seat];
        values[HABIT_HELD] +=
            (100 * held / state->tokens_each - values[HABIT_HELD]) / progress->turns_played;
        values[HABIT_BLOCKING] += waiting / progress->players;
    }
}
