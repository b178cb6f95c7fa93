#include "common/games/cachex/internal.h"

size_t cachex_state_size(const struct settings *settings)
{
    unsigned size = (unsigned)settings->values[CACHEX_SETTING_SIZE];
    return sizeof(struct cachex_state) + cachex_history_bytes(size, CACHEX_MAX_TURNS);
}

size_t cachex_bytes_in_use(const void *opaque)
{
    const struct cachex_state *state = opaque;
    return sizeof *state + cachex_history_bytes(state->board.size, state->seen_count);
}

void cachex_start(void *opaque, const struct settings *settings)
{
    struct cachex_state *state = opaque;
    cachex_board_clear(&state->board, (unsigned)settings->values[CACHEX_SETTING_SIZE]);
}

bool cachex_may_steal(const struct cachex_state *state)
{
    return state->progress.turns_played == 1;
}

unsigned cachex_barred_hex(const struct cachex_state *state)
{
    unsigned size = state->board.size;
    if (state->progress.turns_played > 0 || size % 2 == 0)
        return 0;
    return cachex_hex(size / 2, size / 2);
}

size_t cachex_legal_moves(const void *opaque, game_move moves[static GAME_MAX_MOVES])
{
    const struct cachex_state *state = opaque;
    unsigned size = state->board.size;
    unsigned barred = cachex_barred_hex(state);
    size_t count = 0;
    for (unsigned r = 0; r < size; r++) {
        for (unsigned hex = cachex_hex(r, 0); hex < cachex_hex(r, size); hex++) {
            /* Without a branch, which on a half-full board would often be mispredicted. */
            moves[count] = hex;
            count += (state->board.hexes[hex] == CACHEX_EMPTY) & (hex != barred);
        }
    }
    if (cachex_may_steal(state))
        moves[count++] = CACHEX_STEAL;
    return count;
}

/* Listing up to 225 moves in order to check one would cost a search more than playing it does. */
bool cachex_is_legal(const void *opaque, game_move move)
{
    const struct cachex_state *state = opaque;
    if (move == CACHEX_STEAL)
        return cachex_may_steal(state);
    return move < CACHEX_GRID && state->board.hexes[move] == CACHEX_EMPTY &&
           move != cachex_barred_hex(state);
}

struct cachex_captures cachex_apply(const struct cachex_state *state, game_move move,
                                    struct cachex_board *board)
{
    if (move != CACHEX_STEAL)
        return cachex_board_place(board, move, state->progress.seat);
    cachex_board_steal(board, state->last_hex);
    return (struct cachex_captures){0};
}

/* Counts the new board. Only a chain through the new stone can be newly complete. */
static uint8_t judge_move(struct cachex_state *state)
{
    unsigned occurrences = cachex_history_add(state);
    bool chain[CACHEX_GRID] = {false};
    if (cachex_board_trace_chain(&state->board, state->last_hex, chain))
        return CACHEX_CONNECTION;
    if (occurrences == CACHEX_DRAWING_OCCURRENCES)
        return CACHEX_REPETITION;
    if (state->progress.turns_played + 1 == CACHEX_MAX_TURNS)
        return CACHEX_TURN_LIMIT;
    return GAME_GOES_ON;
}

void cachex_play(void *opaque, game_move move, struct chance *chance, struct buffer *event)
{
    (void)chance;
    struct cachex_state *state = opaque;
    struct cachex_captures captures = cachex_apply(state, move, &state->board);
    state->last_hex = (uint8_t)(move == CACHEX_STEAL ? cachex_mirror(state->last_hex) : move);
    state->progress.ending = judge_move(state);
    if (event)
        cachex_write_captures(&captures, event);
}

int64_t cachex_score(const void *opaque, unsigned seat)
{
    const struct progress *progress = game_progress(opaque);
    if (game_has_forfeited(opaque, seat) || !game_is_over(opaque))
        return 0;
    if (game_has_forfeited(opaque, cachex_opponent(seat)))
        return GAME_SCORE_UNIT;
    if (progress->ending == CACHEX_CONNECTION)
        return seat == progress->seat ? GAME_SCORE_UNIT : 0;
    return GAME_SCORE_UNIT / 2;
}
