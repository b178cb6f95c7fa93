/* Puts one entry through its game's scenarios. Each is a job, which the owner gives to a queue. */
#pragma once

#include "common/entry/entry.h"
#include "protocol/budget_flags.h"
#include "protocol/setting_lists.h"
#include "referee/grading/scenario_match.h"
#include "referee/runner/queue.h"

/* How one scenario, or one rule that holds in all of them, came out. */
struct check_result {
    char title[sizeof((struct scenario *)0)->title];
    bool passed;
    unsigned matches;
    struct usage peak;
    /* For a failure. Each is empty where it does not apply. */
    struct buffer position;
    struct buffer answer;
    struct buffer rule;
    struct buffer match; /* what --case takes to play it again */
};

struct check;

struct check_request {
    struct host *host;
    const struct game *game;
    const struct entry *entry;
    const struct budget_flags *budgets;
    /*
     * Optional: the settings that the bot is to play under, for which `budgets` are meant. It is
     * tried with these too, and with any others it gets no less than the game's usual budgets.
     */
    const struct setting_variants *own_settings;
    const char *only_match; /* a result's `match`, or NULL for all scenarios */
    bool colour;
    /* A bot that hangs costs every scenario's whole budget, and the first already fails it. */
    bool ends_at_timeout;

    void (*on_check_result)(void *owner, const struct check_result *check_result);
    /* Optional: what the bot prints. */
    void (*on_output)(void *owner, struct span output);
    /* `void_detail` is NULL unless the referee failed. The check may be freed from here. */
    void (*on_done)(void *owner, const char *void_detail);
    void *owner;
};

/* What a check has had of its queue. */
struct check_effort {
    unsigned running;
    uint64_t spent_ns; /* by the jobs that have ended */
};

/* How many of a check's matches the machine can play at once: `wanted`, or the cores for 0. */
unsigned check_fit_slots(unsigned wanted, const struct game *game,
                         const struct budget_flags *budgets);
/* NULL if `only_match` names none. */
struct check *check_open(const struct check_request *request, struct error *err);
/* None of its jobs may be in a queue. If that broke off, on_done may never have come. */
void check_free(struct check *check);

bool check_has_job(const struct check *check);
/* NULL if it has none. */
struct job *check_next_job(struct check *check);
struct check_effort check_effort(const struct check *check);
/* Whether `ends_at_timeout` has left scenarios unplayed. */
bool check_is_cut_short(const struct check *check);
