/*
 * The referee's client library: a bot in C is one function that chooses a move.
 *
 *     static referee_move choose(const referee_turn *turn, void *context)
 *     {
 *         const referee_position *position = referee_turn_position(turn);
 *         referee_move moves[REFEREE_MAX_MOVES];
 *         size_t count = referee_legal_moves(position, moves);
 *         return moves[(size_t)rand() % count];
 *     }
 *
 *     int main(void)
 *     {
 *         return referee_run(&(referee_bot){.choose = choose});
 *     }
 *
 * Run the program with `referee play`, or with `player ./bot --connect HOST:PORT`.
 */
#ifndef REFEREE_CLIENT_H
#define REFEREE_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define REFEREE_MAX_MOVES 256
#define REFEREE_NO_LIMIT (-1)

/* Equal actions are equal moves. */
typedef uint32_t referee_move;

typedef struct referee_match referee_match;
typedef struct referee_turn referee_turn;
typedef struct referee_position referee_position;

/* What a callback is given is valid only until it returns. Only `choose` is required. */
typedef struct referee_bot {
    /* Called before the first turn. Returning false gives the match up. */
    bool (*start)(const referee_match *match, void *context);
    referee_move (*choose)(const referee_turn *turn, void *context);
    /* Called with the final position. */
    void (*end)(const referee_match *match, const referee_position *position, void *context);
    void *context;
} referee_bot;

/*
 * Plays one match over standard input and output, and returns an exit status for main. It first
 * points stdout at the log, so the bot may print freely, and seeds rand() from the bot's seed.
 */
int referee_run(const referee_bot *bot);

/* "cachex", "goats" or "chutes". */
const char *referee_match_game(const referee_match *match);
unsigned referee_match_players(const referee_match *match);
/* This bot's seat, from 0. */
unsigned referee_match_seat(const referee_match *match);
/* For the bot's own random numbers. */
uint32_t referee_match_seed(const referee_match *match);

const referee_match *referee_turn_match(const referee_turn *turn);
const referee_position *referee_turn_position(const referee_turn *turn);
/* What was left when the turn began, or REFEREE_NO_LIMIT. */
int64_t referee_turn_cpu_left_ms(const referee_turn *turn);
int64_t referee_turn_wall_left_ms(const referee_turn *turn);

/* The legal moves of the seat to move, in the protocol's order. 0 once the game is over. */
size_t referee_legal_moves(const referee_position *position, referee_move moves[REFEREE_MAX_MOVES]);

#ifdef __cplusplus
}
#endif

#endif
