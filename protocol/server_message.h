/* The messages that travel from the referee. Each writer appends one line. */
#pragma once

#include "protocol/result.h"

#include "common/base/lines.h"

/* What the rules of a game that staff wrote gave for one seat. Any of it may be NULL. */
struct server_message_given {
    const json_t *state;
    const json_t *legal;
    const json_t *board;
    const json_t *cells;
    const json_t *snapshot;
};

/* A seat's view of the match: what has happened since it was last told, and where things stand. */
struct server_message_view {
    const struct game *game;
    const void *state;
    struct span events;                /* JSON objects with commas between them */
    struct server_message_given given; /* in place of what `state` shows, if it has a state */
};

struct server_message_start {
    const char *match;
    const struct game *game;
    struct settings settings;
    unsigned seat;
    const char *players[GAME_MAX_PLAYERS];
    uint32_t seed;
    struct budget budget;
    bool resumed;
};

struct server_message_turn {
    int64_t cpu_left_ms;
    int64_t wall_left_ms;
    bool with_legal;
};

#define REFUSALS(X)                               \
    X(REFUSAL_BAD_MESSAGE, "bad-message")         \
    X(REFUSAL_BAD_PROTOCOL, "bad-protocol")       \
    X(REFUSAL_BAD_NAME, "bad-name")               \
    X(REFUSAL_NAME_IN_USE, "name-in-use")         \
    X(REFUSAL_UNKNOWN_SESSION, "unknown-session") \
    X(REFUSAL_HELLO_REQUIRED, "hello-required")   \
    X(REFUSAL_HELLO_TIMEOUT, "hello-timeout")     \
    X(REFUSAL_UNKNOWN_GAME, "unknown-game")       \
    X(REFUSAL_BAD_SETTINGS, "bad-settings")       \
    X(REFUSAL_UNKNOWN_BOT, "unknown-bot")         \
    X(REFUSAL_ALREADY_JOINED, "already-joined")   \
    X(REFUSAL_LIMIT, "limit")                     \
    X(REFUSAL_TOO_MANY_ERRORS, "too-many-errors") \
    X(REFUSAL_BAD_PASSWORD, "bad-password")       \
    X(REFUSAL_TOO_FAST, "too-fast")               \
    X(REFUSAL_DROPPED, "dropped")                 \
    X(REFUSAL_TOURNAMENT_OVER, "tournament-over") \
    X(REFUSAL_REPLACED, "replaced")               \
    X(REFUSAL_SHUTTING_DOWN, "shutting-down")

enum refusal {
#define X(constant, name) constant,
    REFUSALS(X)
#undef X
};

void server_message_write_start(const struct server_message_start *start,
                                const struct server_message_view *view, struct buffer *out);
void server_message_write_turn(const struct server_message_turn *turn,
                               const struct server_message_view *view, struct buffer *out);
void server_message_write_end(const char *match, const struct result *result, const char *summary,
                              const struct server_message_view *view, struct buffer *out);
void server_message_write_verdict(enum verdict verdict, const char *detail, struct buffer *out);
void server_message_write_refusal(enum refusal refusal, const char *message, struct buffer *out);
/* `tournament` is NULL, or the game of the tournament that the daemon holds. */
void server_message_write_welcome(const char *name, const char *session,
                                  const struct game *tournament, struct buffer *out);
/* `table` may be NULL. */
void server_message_write_waiting(const struct game *game, const struct settings *settings,
                                  const char *table, unsigned needs, const char *paused,
                                  struct buffer *out);
void server_message_write_pong(struct buffer *out);

const char *refusal_name(enum refusal refusal);
/* The game of a `start` or of a record, whose "game" is a string. It loads no rules. */
const struct game *game_of_message(const json_t *message, struct error *err);
/* Reads a `start` message. The strings are borrowed from it. */
bool server_message_read_start(const json_t *message, struct server_message_start *start,
                               struct error *err);
