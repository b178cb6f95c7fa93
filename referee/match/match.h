/*
 * One match as a state machine: an input and the time go in, and what must be sent comes out. It
 * opens nothing and reads no clock.
 *
 * MATCH_BEGIN sends every seat `start`. Once each is ready or has failed, turns are asked for until
 * the game is over. The match is then CLOSING: the caller reads the meters a last time, reports any
 * fault that they show, and sends MATCH_CLOSE, which yields every seat's `end`.
 *
 * While the match is WAITING for its rules, no seat's clock runs. The caller sends them its
 * question, and gives the answer as MATCH_ANSWER. It sends MATCH_BEGIN only once the timeline does
 * not wait.
 *
 * A fault is announced to its seat at once, but changes the game only when that seat would next be
 * asked, or at the close. So the moment at which it was noticed never shows in the events.
 */
#pragma once

#include "protocol/client_message.h"
#include "referee/match/timeline.h"

#define MATCH_NEVER INT64_MAX

enum {
    MATCH_READY_ALLOWANCE_MS = 10000, /* on top of the wall budget */
    MATCH_MAX_MESSAGES = GAME_MAX_PLAYERS + 1,
};

struct seat_plan {
    const char *name;
    struct budget budget;
    int64_t lag_ms;  /* free in each turn, as for the network */
    bool is_metered; /* by the referee */
};

struct match_plan {
    const char *id;
    struct timeline *timeline; /* taken over; any turns in it were played before the bots came */
    struct seat_plan seats[GAME_MAX_PLAYERS];
    int64_t grace_ms; /* how long a seat may be away */
    int64_t idle_ms;  /* 0, or the most that one turn may take without a wall budget */
    bool anonymous;   /* no bot learns who the others are */
};

enum match_phase {
    MATCH_NEW,
    MATCH_STARTING,
    MATCH_PLAYING,
    MATCH_WAITING, /* for the rules */
    MATCH_CLOSING,
    MATCH_OVER,
};

struct match_seat {
    char *name;
    struct budget budget;
    int64_t lag_ns;
    enum metering metered;
    struct usage usage;
    int64_t wall_ns;        /* of its finished turns */
    int64_t turn_so_far_ns; /* of the open turn, when that is asked for again after a resume */
    enum verdict verdict;   /* its first fault, whether or not that has taken effect */
    char *detail;
    size_t events_told; /* an offset into the events that it may see */
    int64_t away_since_ns;
    bool has_started;  /* it has answered some `start` */
    bool is_listening; /* it has answered the latest `start`, and is not away */
    bool has_resumed;
    bool wants_legal;
};

/* Read it freely; change it only through the functions below. */
struct match {
    char *id;
    struct timeline *timeline;
    enum match_phase phase;
    uint32_t opening_turns;
    int64_t grace_ms;
    int64_t idle_ms;
    bool anonymous;
    int64_t asked_at_ns;      /* when `start`, or the open turn, was first due to be sent */
    struct buffer turn_times; /* JSON milliseconds for each turn, or null where nobody was asked */
    uint32_t turns_timed;
    char *void_detail;
    struct match_seat seats[];
};

enum match_input_type {
    MATCH_BEGIN,
    MATCH_MESSAGE, /* the seat sent `message` */
    MATCH_FAULT,   /* the seat earned `verdict`, for `detail` */
    MATCH_TICK,    /* all that the seat has sent has been read: look at its clocks */
    MATCH_AWAY,    /* the seat's connection dropped */
    MATCH_RESUME,  /* it is back */
    MATCH_ANSWER,  /* the rules sent `answer` */
    MATCH_CLOSE,
    MATCH_VOID, /* the referee cannot go on, for `detail` */
};

struct match_input {
    enum match_input_type type;
    unsigned seat;
    const struct client_message *message;
    const json_t *answer;
    enum verdict verdict;
    const char *detail;
    /* Of the time since the seat was asked, how much was none of its doing. */
    int64_t excused_ns;
};

enum match_message_type {
    MESSAGE_START,
    MESSAGE_TURN,
    MESSAGE_VERDICT,
    MESSAGE_END,
};

struct match_message {
    uint8_t type; /* enum match_message_type */
    uint8_t seat;
};

struct match_effects {
    struct match_message
        messages[MATCH_MAX_MESSAGES]; /* to be written, in order, before any step */
    size_t message_count;
    int64_t wake_at_ns; /* from then on, send ticks; or MATCH_NEVER */
};

struct match *match_new(const struct match_plan *plan);
void match_free(struct match *match);

struct match_effects match_step(struct match *match, const struct match_input *input,
                                int64_t now_ns);
/* The referee's own reading of a seat's meter. */
void match_set_usage(struct match *match, unsigned seat, struct usage usage);
/* Adds to the detail of a seat's fault what only its host can know. */
void match_explain(struct match *match, unsigned seat, const char *explanation);

/* Appends the message's line, and counts its events as told. */
void match_write_message(struct match *match, struct match_message message, struct buffer *out);
/* For a match that is over. The result borrows from it. */
void match_result(const struct match *match, struct result *result);
