/* Holds the expert to a solver of size 3 that shares nothing with it but the rules. */
#include "client/bots/cachex/bots.h"
#include "common/games/cachex/cachex.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    SIZE = 3,
    HEXES = SIZE * SIZE,
    BOARDS = 19683, /* 3 to the power of HEXES */
    WIN = 100,      /* less the moves that it takes; a loss is the negative, and a draw 0 */
    MIDDLE_TURN = 10,
};

static const struct settings settings = {{[CACHEX_SETTING_SIZE] = SIZE}};
static int values[BOARDS][2]; /* for the seat to move, once the steal is past */

static unsigned hex_at(unsigned i)
{
    return cachex_hex(i / SIZE, i % SIZE);
}

static unsigned number_of(const struct cachex_board *board)
{
    unsigned number = 0;
    for (unsigned i = HEXES; i-- > 0;)
        number = 3 * number + board->hexes[hex_at(i)];
    return number;
}

static struct cachex_board board_of(unsigned number)
{
    struct cachex_board board;
    cachex_board_clear(&board, SIZE);
    for (unsigned i = 0; i < HEXES; i++, number /= 3)
        board.hexes[hex_at(i)] = number % 3;
    return board;
}

static bool joins_sides(const struct cachex_board *board, unsigned hex)
{
    bool chain[CACHEX_GRID] = {false};
    return board->hexes[hex] != CACHEX_EMPTY && cachex_board_trace_chain(board, hex, chain);
}

static bool is_won(const struct cachex_board *board)
{
    for (unsigned i = 0; i < HEXES; i++) {
        if (joins_sides(board, hex_at(i)))
            return true;
    }
    return false;
}

static int one_move_earlier(int value)
{
    return -value + (value > 0) - (value < 0);
}

static int value_of_placing(struct cachex_board board, unsigned hex, unsigned seat)
{
    cachex_board_place(&board, hex, seat);
    if (joins_sides(&board, hex))
        return WIN - 1;
    return one_move_earlier(values[number_of(&board)][cachex_opponent(seat)]);
}

static int best_placing(const struct cachex_board *board, unsigned seat)
{
    int best = -WIN;
    for (unsigned i = 0; i < HEXES; i++) {
        if (board->hexes[hex_at(i)] == CACHEX_EMPTY) {
            int value = value_of_placing(*board, hex_at(i), seat);
            best = value > best ? value : best;
        }
    }
    return best;
}

/* Sweeps all boards until no value changes. What nobody can force stays a draw. */
static void solve(void)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned number = 0; number < BOARDS; number++) {
            struct cachex_board board = board_of(number);
            if (is_won(&board))
                continue;
            for (unsigned seat = 0; seat < 2; seat++) {
                int value = best_placing(&board, seat);
                changed = changed || value != values[number][seat];
                values[number][seat] = value;
            }
        }
    }
}

static int value_of_steal(struct cachex_board board, unsigned hex)
{
    cachex_board_steal(&board, hex);
    return one_move_earlier(values[number_of(&board)][CACHEX_RED]);
}

static int value_of_move(const struct cachex_state *state, game_move move)
{
    if (move == CACHEX_STEAL)
        return value_of_steal(state->board, state->last_hex);
    int value = value_of_placing(state->board, move, state->progress.seat);
    if (state->progress.turns_played > 0)
        return value;
    struct cachex_board board = state->board;
    cachex_apply(state, move, &board);
    int if_stolen = one_move_earlier(value_of_steal(board, move));
    return if_stolen < value ? if_stolen : value;
}

/* Perfect is the soonest win, or else a draw, or else the latest loss. */
static game_move perfect_choice(const struct cachex_state *state, void *memory, uint64_t seed)
{
    game_move legal[GAME_MAX_MOVES];
    struct prng prng = prng_seeded(seed);
    struct strategy_turn turn = {
        .state = state,
        .legal = legal,
        .legal_count = cachex_game.rules->legal_moves(state, legal),
        .prng = &prng,
        .options = (const int64_t[]){1, -1},
        .memory = memory,
    };
    game_move chosen = cachex_expert.choose(&turn);
    int value = value_of_move(state, chosen);
    bool is_legal = false;
    for (size_t i = 0; i < turn.legal_count; i++) {
        is_legal = is_legal || legal[i] == chosen;
        if (value_of_move(state, legal[i]) > value)
            cr_assert_fail("on board %u, seat %u gets %d where it could get %d",
                           number_of(&state->board), state->progress.seat, value,
                           value_of_move(state, legal[i]));
    }
    if (!is_legal)
        cr_assert_fail("on board %u, %u is not legal", number_of(&state->board), chosen);
    return chosen;
}

Test(cachex_expert_solved, plays_perfectly_on_every_board, .init = solve)
{
    struct cachex_state *state = game_new_state(&cachex_game, &settings);
    for (unsigned seat = 0; seat < 2; seat++) {
        void *memory = cachex_expert.begin();
        state->progress.seat = (uint8_t)seat;
        state->progress.turns_played = MIDDLE_TURN + seat;
        for (unsigned number = 0; number < BOARDS; number++) {
            state->board = board_of(number);
            if (!is_won(&state->board))
                perfect_choice(state, memory, seat);
        }
        cachex_expert.end(memory);
    }
    free(state);
}

struct walk {
    unsigned seat; /* the expert's */
    void *memory;
    uint64_t seed;
    unsigned games;
    unsigned wins;
};

/* Every game that an opponent can make the expert play from here. */
static void walk_games(struct walk *walk, const struct cachex_state *state)
{
    if (game_is_over(state)) {
        walk->games++;
        walk->wins += cachex_game.score(state, walk->seat) == GAME_SCORE_UNIT;
        return;
    }
    game_move moves[GAME_MAX_MOVES];
    size_t count = 1;
    if (state->progress.seat == walk->seat)
        moves[0] = perfect_choice(state, walk->memory, walk->seed);
    else
        count = cachex_game.rules->legal_moves(state, moves);

    struct cachex_state *next = game_new_state(&cachex_game, &settings);
    for (size_t i = 0; i < count; i++) {
        memcpy(next, state, cachex_game.state_size(&settings));
        game_roll(&cachex_game, next, NULL);
        game_play(&cachex_game, next, moves[i], NULL, NULL);
        walk_games(walk, next);
    }
    free(next);
}

Test(cachex_expert_solved, plays_every_whole_game_perfectly, .init = solve)
{
    struct cachex_state *start = game_new_state(&cachex_game, &settings);
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct walk walk = {.seat = seed % 2, .memory = cachex_expert.begin(), .seed = seed};
        walk_games(&walk, start);
        cr_assert_gt(walk.games, 0);
        if (walk.seat == CACHEX_BLUE)
            cr_assert_eq(walk.wins, walk.games, "with the steal, Blue can always win");
        cachex_expert.end(walk.memory);
    }
    free(start);
}
