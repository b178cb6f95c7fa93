/*
 * The daemon's own lobby, clients, tables and results file, on a clock that moves only when it is
 * told to. So a run depends on its seed alone, however busy the machine is.
 */
#pragma once

#include "referee/server/lobby.h"
#include "referee/store/store.h"

#include <criterion/criterion.h>

enum {
    TICK_MS = 10,
    LAG_MS = 20,
    GRACE_MS = 300,
    WALL_MS = 2500,
};

struct world {
    uint64_t seed;
    int64_t tick;
    struct lobby lobby;
    struct store *store;
    struct buffer log;
};

extern struct world world;

#define CHECK(condition)                                                            \
    do {                                                                            \
        if (!(condition))                                                           \
            cr_assert_fail("%s\nseed %u, tick %u: %s", buffer_text(&world.log),     \
                           (unsigned)world.seed, (unsigned)world.tick, #condition); \
    } while (0)

void world_open(uint64_t seed);
/* A new connection. Returns the client's end. */
int world_connect(void);
/* One pass of the loop, after it has slept for a tick and been stopped for `stall_ms`. */
void world_tick(int64_t stall_ms);
/* Stops the daemon. The store and the log can then be read, until world_close. */
void world_stop(void);
void world_close(void);
