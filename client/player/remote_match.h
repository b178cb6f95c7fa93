/*
 * One match at a remote daemon, played by a bot that we host. It passes the messages on, holds the
 * bot to the CPU and memory budgets, and reports its usage and its faults to the daemon.
 */
#pragma once

#include "client/player/daemon_link.h"
#include "common/entry/entry.h"
#include "protocol/budget_flags.h"

struct remote_match;

struct remote_match_setup {
    uv_loop_t *loop;
    struct host *host;
    const struct entry *entry;
    const struct budget_flags *budgets; /* these may only tighten the daemon's */
    struct daemon_link *daemon;
    bool shows_output;
    /* This machine cannot run the bot. */
    void (*on_failure)(void *owner, const char *detail);
    void (*on_gone)(void *owner);
    void *owner;
};

/* NULL if `start` is wrong, or the bot cannot be started. */
struct remote_match *remote_match_begin(const struct remote_match_setup *setup, json_t *start,
                                        struct error *err);
/* Gives the bot a `turn`, an `error` or the `end`. */
void remote_match_pass_on(struct remote_match *match, json_t *message);
/*
 * Takes the daemon's `start` after a resume, and returns false if that is of another match. The bot
 * notices nothing: it gets each event and each turn once, and what it said is said again.
 */
bool remote_match_resume(struct remote_match *match, const json_t *start);
/* Until the resume, what the bot says is only kept. */
void remote_match_interrupt(struct remote_match *match);
/* It frees itself once the bot is gone, and then calls on_gone. */
void remote_match_release(struct remote_match *match);
