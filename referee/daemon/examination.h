/* Puts one entry through its game's trials, a match at a time, on the loop. */
#pragma once

#include "common/host/budget_flags.h"
#include "common/host/entry.h"
#include "referee/daemon/table.h"
#include "referee/match/trial_match.h"

/* How one trial, or one rule that holds in all of them, came out. */
struct finding {
    char title[sizeof((struct trial *)0)->title];
    bool passed;
    unsigned matches;
    struct usage peak;
    /* For a failure. Each is empty where it does not apply. */
    struct buffer position;
    struct buffer answer;
    struct buffer rule;
    struct buffer match; /* what --case takes to play it again */
};

struct examination;

struct examination_request {
    struct hall *hall;
    struct host *host;
    const struct game *game;
    const struct entry *entry;
    const struct budget_flags *budgets;
    const char *only_match; /* a finding's `match`, or NULL for all trials */
    bool colour;

    void (*on_finding)(void *owner, const struct finding *finding);
    /* Optional: what the bot prints. */
    void (*on_output)(void *owner, struct span output);
    /* `void_detail` is NULL unless the referee failed. The examination is freed on return. */
    void (*on_done)(void *owner, const char *void_detail);
    void *owner;
};

/* NULL if `only_match` names none. No callback comes from within this call. */
struct examination *examination_begin(const struct examination_request *request, struct error *err);
/* on_done follows, with this detail. */
void examination_stop(struct examination *examination, const char *detail);
