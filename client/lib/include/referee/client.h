/*
 * The referee's client library: a bot in C is one function that chooses a move.
 *
 *     static referee_move choose(const referee_turn *turn, void *context)
 *     {
 *         referee_move moves[REFEREE_MAX_MOVES];
 *         size_t count = referee_legal_moves(referee_turn_position(turn), moves);
 *         return moves[referee_random(count)];
 *     }
 *
 *     int main(void)
 *     {
 *         return referee_run(&(referee_bot){.choose = choose});
 *     }
 *
 * This header serves the built-in games. cachex.h, goats.h and chutes.h look into positions and
 * moves. For any other game, see json.h.
 *
 * No function returns an error. One that is misused (a null or freed position, an illegal move, an
 * index out of range, a position of another game) says so on standard error and calls abort(), so
 * a debugger stops at the faulty call. Threads may share a position that none of them changes.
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

/* A code, and never an index or a coordinate. Equal actions are equal moves. */
typedef uint32_t referee_move;
/* Equal to no move: for "none found yet". */
#define REFEREE_NO_MOVE ((referee_move)0)

typedef struct referee_match referee_match;
typedef struct referee_turn referee_turn;
typedef struct referee_position referee_position;

/* Only `choose` is required. What a callback is given is the library's, and changes afterwards. */
typedef struct referee_bot {
    /* Called before the first turn. Returning false gives the match up. */
    bool (*start)(const referee_match *match, void *context);
    /* Called on each turn of the bot's that has a legal move. It must return one of them. */
    referee_move (*choose)(const referee_turn *turn, void *context);
    /* Called with the final position. */
    void (*end)(const referee_match *match, const referee_position *position, void *context);
    void *context; /* passed to all three */
} referee_bot;

/*
 * Plays one match over standard input and output, and returns an exit status for main. It first
 * points stdout at the log, so the bot may print freely, and seeds rand() from the bot's seed.
 */
int referee_run(const referee_bot *bot);

/* From 0 to bound - 1. Like rand() and the imagined dice, it follows from the bot's seed. */
size_t referee_random(size_t bound);

/* "cachex", "goats" or "chutes". */
const char *referee_match_game(const referee_match *match);
int referee_match_players(const referee_match *match);
/* This bot's seat, from 0. */
int referee_match_seat(const referee_match *match);
/* For the bot's own random numbers. */
uint32_t referee_match_seed(const referee_match *match);
/* Where the match stands. In `start` and `end` no dice are rolled; a copy rolls imagined ones. */
const referee_position *referee_match_position(const referee_match *match);

const referee_match *referee_turn_match(const referee_turn *turn);
const referee_position *referee_turn_position(const referee_turn *turn);
/* What was left when the turn began, or REFEREE_NO_LIMIT. */
int64_t referee_turn_cpu_left_ms(const referee_turn *turn);
int64_t referee_turn_wall_left_ms(const referee_turn *turn);

/* A position to play on, with the same roll and imagined later ones. The caller frees it. */
referee_position *referee_position_copy(const referee_position *position);
/* The same into an earlier copy, with no allocation. */
void referee_position_copy_into(referee_position *copy, const referee_position *position);
/* Frees a copy. NULL is ignored. */
void referee_position_free(referee_position *copy);
/* Copies with equal seeds imagine equal dice, until they are next copied into. */
void referee_position_seed(referee_position *copy, uint64_t seed);

/* Of the seat to move, in the protocol's order. 0 if the game is over or no dice are rolled. */
size_t referee_legal_moves(const referee_position *position, referee_move moves[REFEREE_MAX_MOVES]);
bool referee_is_legal(const referee_position *position, referee_move move);
/*
 * Plays a legal move, and rolls imagined dice for the next turn. Turns without a legal move are
 * skipped, so afterwards the game is over or some seat, perhaps the same one, has a move.
 */
void referee_play(referee_position *copy, referee_move move);

int referee_players(const referee_position *position);
/* From 0. Once the game is over, the last seat that had a turn. */
int referee_seat_to_move(const referee_position *position);
/* Skipped turns count. */
long referee_turns_played(const referee_position *position);
/* From 1. */
long referee_round(const referee_position *position);
bool referee_is_over(const referee_position *position);
/* Points so far. In Cachex it is 0 until the end, and then 1, 0.5 or 0. */
double referee_score(const referee_position *position, int seat);
/* False until the game is over. Seats that tie for first place all win, as both do in a draw. */
bool referee_is_winner(const referee_position *position, int seat);
bool referee_has_forfeited(const referee_position *position, int seat);

/* Each text is the library's, and lasts until the thread has asked for eight more. */

/* As the protocol spells it: ["PLACE",0,2]. The move need not be legal. */
const char *referee_move_text(const referee_position *position, referee_move move);
/* A picture, in whole lines. */
const char *referee_position_text(const referee_position *position);
/* The protocol's `state`. */
const char *referee_position_json(const referee_position *position);

#ifdef __cplusplus
}
#endif

#endif
