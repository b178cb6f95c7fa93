/* The loop of a command that plays until its work is done, or a signal stops it. */
#pragma once

#include "common/io/stop_signals.h"
#include "referee/runner/loop.h"

struct main_loop {
    struct loop loop;
    struct stop_signals signals;
    void (*on_stop)(void *owner);
    void *owner;
};

#define LOOP_STOPPED "the referee was stopped"

void main_loop_open(struct main_loop *main_loop, void (*on_stop)(void *owner), void *owner);
/* Runs the loop until nothing is left to do, and closes the sitting. */
void main_loop_run(struct main_loop *main_loop);
