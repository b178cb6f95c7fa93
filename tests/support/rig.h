/*
 * One match on a test bench: the test plays every seat and moves the clock, and the rig keeps what
 * each seat was sent. Opening a match closes the one before. A suite ends with rig_close.
 */
#pragma once

#include "common/base/prng.h"
#include "referee/match/match.h"
#include "tests/support/expect.h"

enum {
    RIG_CPU_MS = 500,
    RIG_WALL_MS = 1000,
    RIG_GRACE_MS = 30000,
};

struct rig {
    struct match *match;
    int64_t now_ms;
    int64_t excused_ms;              /* goes with every input */
    int64_t wake_at_ns;              /* from the latest step */
    json_t *inbox[GAME_MAX_PLAYERS]; /* an array of messages for each seat */
    json_t *record;                  /* once the match is over */
};

extern struct rig rig;

/* The first seats are ada, bob, cy and dee. None is metered, and none has any lag. */
struct match_plan rig_plan(const char *game, const char *settings, const char *seed);
/* Sends `start`. */
void rig_open(struct match_plan plan);
/* The same, and every seat answers `ready`. */
void rig_start(struct match_plan plan);
/* rig_start, with the seed "test". */
void rig_start_game(const char *game, const char *settings);
void rig_close(void);

void rig_input(enum match_input_type type, unsigned seat);
void rig_fault(unsigned seat, enum verdict verdict);
void rig_say(unsigned seat, const char *format, ...) PRINTF_LIKE(2);
void rig_ready(unsigned seat);
/* The seat to move sends this action. */
void rig_act(const char *action);
/* The seat to move sends one of the actions that it was offered. */
void rig_act_at_random(struct prng *prng);
void rig_play_out(struct prng *prng);
/* Moves the clock on, and ticks for every seat. */
void rig_wait(int64_t ms);

/* Closes a match whose game is over. Returns its record, which has passed a replay. */
json_t *rig_finish(void);
/* The same for a match that the referee gives up. */
json_t *rig_void(const char *detail);
/* Whether a record holds. If not, `err` says why. */
bool rig_verify(const json_t *record, struct error *err);

unsigned rig_seat_to_move(void);
/* A part of the latest message to a seat: see at(). */
json_t *rig_last(unsigned seat, const char *path);
/* The types of the messages to a seat: "start turn end". Valid until the next call. */
const char *rig_types(unsigned seat);
/* One field of every seat's result, as spelled() gives it: "[1,2]". */
const char *rig_column(const char *field);

#define EXPECT_TYPES(seat, types) \
    cr_assert_str_eq(rig_types(seat), types, "seat %d was sent: %s", (int)(seat), rig_types(seat))
#define EXPECT_COLUMN(field, text) \
    cr_assert_str_eq(rig_column(field), text, "each %s: %s", field, rig_column(field))
/* The seat was just told of this verdict, with a detail that holds `part`. */
#define EXPECT_VERDICT(seat, verdict, part)                                 \
    do {                                                                    \
        EXPECT_JSON(rig_last(seat, "code"), "'" verdict "'");               \
        EXPECT_MENTION(json_string_value(rig_last(seat, "message")), part); \
    } while (0)
