/*
 * One match at a remote daemon, played by a bot that we host. It passes the messages on, holds the
 * bot to the CPU and memory budgets, and reports its usage and its faults to the daemon.
 */
#pragma once

#include "common/host/budget_flags.h"
#include "common/host/entry.h"
#include "common/host/line_stream.h"

struct remote_match;

struct remote_match_setup {
    uv_loop_t *loop;
    struct host *host;
    const struct entry *entry;
    const struct budget_flags *budgets; /* these may only tighten the daemon's */
    struct line_stream *daemon;
    bool shows_output;
    /* This machine cannot run the bot. */
    void (*on_failure)(void *owner, const char *detail);
    void *owner;
};

/* NULL if `start` is wrong, or the bot cannot be started. */
struct remote_match *remote_match_begin(const struct remote_match_setup *setup, json_t *start,
                                        struct error *err);
/* Gives the bot a `turn`, an `error` or the `end`. `line` is the message's text. */
void remote_match_pass_on(struct remote_match *match, json_t *message, struct span line);
/* It frees itself once the bot is gone. */
void remote_match_release(struct remote_match *match);
