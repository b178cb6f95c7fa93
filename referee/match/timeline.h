/*
 * What has happened in a match: its position, its dice and its events. It knows the rules, and
 * nothing of clocks or messages. Playing and replaying both go through it.
 *
 * Rules that are built in answer at once. Those that staff wrote are asked: a new timeline, or one
 * that was told to move on, then has a question, and waits for timeline_take_answer.
 */
#pragma once

#include "common/base/dice.h"
#include "protocol/server_message.h"

/* In the cause of every match that is void through the fault of rules that staff wrote. */
#define RULES_FAILED "the rules failed"

struct timeline_forfeit {
    enum verdict verdict; /* VERDICT_OK while the seat plays */
    uint32_t turn;
};

struct timeline {
    const struct timeline_kind *kind;
    const struct game *game;
    struct settings settings;
    char *seed; /* NULL, like `dice`, in the replay of a record that has none */
    unsigned players;
    void *state;
    struct dice *dice;
    struct chance *chance;
    struct buffer events; /* as a spectator sees them: JSON objects with commas between them */

    /* These four stay zero unless the rules are asked. */
    bool is_waiting;
    bool is_turn_pending;         /* the question is about a turn that has no event yet */
    json_t *setup;                /* the opening position, as a spectator sees it */
    struct buffer hidden_actions; /* JSON fields: by turn, what `events` does not show */

    /* Its owner sets these before the first question is sent. Each has a bit for each seat. */
    uint32_t watching_seats;  /* they get the picture, and may need their state at any time */
    uint32_t searching_seats; /* they get a snapshot of the game with each turn */

    struct timeline_forfeit forfeits[GAME_MAX_PLAYERS];
};

/* Without a seed, the caller reads the setup into the state, and sets `chance`. */
struct timeline *timeline_new(const struct game *game, const struct settings *settings,
                              const char *seed);
void timeline_free(struct timeline *timeline);
/* Has a new timeline begin with so many turns of random moves, which do not end the game. */
void timeline_open_at_random(struct timeline *timeline, unsigned turns, uint64_t seed);
/* A state from which to follow a match's events. `setup` is a timeline's, a record's or NULL. */
void *timeline_first_state(const struct game *game, const struct settings *settings,
                           const char *seed, const json_t *setup);

/* The number of the turn that is open, or comes next. */
uint32_t timeline_turn(const struct timeline *timeline);
unsigned timeline_seat_to_move(const struct timeline *timeline);

/* Rolls for the seat to move. False if it has no legal move: that turn is then skipped. */
bool timeline_open_turn(struct timeline *timeline);
/* Accepts exactly the legal actions of the open turn. */
bool timeline_read_action(const struct timeline *timeline, const json_t *action, game_move *move,
                          struct error *err);
/* `move` is legal in the open turn. */
void timeline_play(struct timeline *timeline, game_move move);
/* The seat to move forfeits, which uses up its turn. */
void timeline_forfeit(struct timeline *timeline, enum verdict verdict);
/*
 * Every seat whose verdict is not ok, and that still plays, forfeits outside any turn: at turn 0
 * or, once the game is over, at the turn that would have come next.
 */
void timeline_withdraw(struct timeline *timeline, const enum verdict *verdicts);
/* Takes back the roll of an open turn, and what was asked, for a match that stops there. */
void timeline_abandon_turn(struct timeline *timeline);

/* What a seat may see. `*told` is how much of its events it has had, and is moved to their end. */
struct server_message_view timeline_view(const struct timeline *timeline, unsigned seat,
                                         size_t *told);
/* Fills in the reason, and each seat's rank, score and verdict. */
void timeline_judge(const struct timeline *timeline, bool is_void, struct result *result);

/* For a timeline that is waiting: appends one line for the rules. */
void timeline_write_question(const struct timeline *timeline, struct buffer *out);
/* Says in `err` what the rules were asked when they failed so. Returns false. */
bool timeline_blame_step(const struct timeline *timeline, struct error *err);
/* Fails if the answer breaks the rules' contract. Another question may follow. */
bool timeline_take_answer(struct timeline *timeline, const json_t *answer, struct error *err);
