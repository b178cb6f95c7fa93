/*
 * What has happened in a match: its position, its dice and its events. It knows the rules, and
 * nothing of clocks or messages. Playing and replaying both go through it.
 */
#pragma once

#include "common/base/dice.h"
#include "protocol/result.h"

struct timeline_forfeit {
    enum verdict verdict; /* VERDICT_OK while the seat plays */
    uint32_t turn;
};

struct timeline {
    const struct game *game;
    struct settings settings;
    char *seed; /* NULL, like `dice`, in the replay of a record that has none */
    unsigned players;
    void *state;
    struct dice *dice;
    struct chance *chance;
    struct buffer events; /* JSON objects with commas between them */
    struct timeline_forfeit forfeits[];
};

/* Without a seed, the caller reads the setup into the state, and sets `chance`. */
struct timeline *timeline_new(const struct game *game, const struct settings *settings,
                              const char *seed);
void timeline_free(struct timeline *timeline);

/* The number of the turn that is open, or comes next. */
uint32_t timeline_turn(const struct timeline *timeline);
unsigned timeline_seat_to_move(const struct timeline *timeline);

/* Rolls for the seat to move. False if it has no legal move: that turn is then skipped. */
bool timeline_open_turn(struct timeline *timeline);
/* `move` is legal in the open turn. */
void timeline_play(struct timeline *timeline, game_move move);
/* The seat to move forfeits, which uses up its turn. */
void timeline_forfeit(struct timeline *timeline, enum verdict verdict);
/*
 * Every seat whose verdict is not ok, and that still plays, forfeits outside any turn: at turn 0
 * or, once the game is over, at the turn that would have come next.
 */
void timeline_withdraw(struct timeline *timeline, const enum verdict *verdicts);
/* Takes back the roll of an open turn from view, for a match that stops there. */
void timeline_abandon_turn(struct timeline *timeline);

/* Fills in the reason, and each seat's rank, score and verdict. */
void timeline_judge(const struct timeline *timeline, bool is_void, struct result *result);
