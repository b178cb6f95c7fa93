/* How a match came out: the "result" of an `end` message and of a record. */
#pragma once

#include "common/base/error.h"
#include "common/games/game.h"
#include "protocol/verdict.h"

#define RESULT_VOID "void"

enum metering {
    METERED_NONE,
    METERED_SELF,
    METERED_REFEREE,
};

struct seat_result {
    const char *name;
    unsigned rank;
    int64_t score; /* in thousandths */
    enum verdict verdict;
    const char *detail; /* NULL when the verdict is ok */
    enum metering metered;
    struct usage usage;
    int64_t wall_ms;
};

/* Its strings are borrowed from what it was made from. */
struct result {
    const char *reason;
    const char *detail; /* why it is void, or NULL */
    unsigned players;
    struct seat_result seats[GAME_MAX_PLAYERS];
};

bool result_is_void(const struct result *result);
bool result_is_winner(const struct result *result, unsigned seat);

void result_write(const struct result *result, struct buffer *out);
bool result_read(const json_t *json, struct result *result, struct error *err);
