/* The loop of a command that plays until its work is done, or a signal stops it. */
#pragma once

#include "common/host/stop_signals.h"
#include "referee/daemon/hall.h"

struct sitting {
    struct hall hall;
    struct stop_signals signals;
    void (*on_stop)(void *owner);
    void *owner;
};

#define SITTING_STOPPED "the referee was stopped"

void sitting_open(struct sitting *sitting, void (*on_stop)(void *owner), void *owner);
/* Runs the loop until nothing is left to do, and closes the sitting. */
void sitting_run(struct sitting *sitting);
