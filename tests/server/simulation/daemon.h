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

struct simulation {
    uint64_t seed;
    int64_t tick;
    struct lobby lobby;
    struct store *store;
    struct buffer log;
};

extern struct simulation simulation;

#define CHECK(condition)                                                                      \
    do {                                                                                      \
        if (!(condition))                                                                     \
            cr_assert_fail("%s\nseed %u, tick %u: %s", buffer_text(&simulation.log),          \
                           (unsigned)simulation.seed, (unsigned)simulation.tick, #condition); \
    } while (0)

void simulation_open(uint64_t seed);
/* A new connection. Returns the client's end. */
int simulation_connect(void);
/* One pass of the loop, after it has slept for a tick and been stopped for `stall_ms`. */
void simulation_tick(int64_t stall_ms);
/* Stops the daemon. The store and the log can then be read, until simulation_close. */
void simulation_stop(void);
void simulation_close(void);
