/* SIGINT, SIGTERM and SIGHUP as one event on the loop. They do not keep the loop running. */
#pragma once

#include <uv.h>

struct stop_signals {
    uv_signal_t handles[3];
    void (*on_stop)(struct stop_signals *signals);
    int last_signal;
};

void stop_signals_open(struct stop_signals *signals, uv_loop_t *loop,
                       void (*on_stop)(struct stop_signals *signals));
/* The loop must run once more before they are freed. */
void stop_signals_close(struct stop_signals *signals);
