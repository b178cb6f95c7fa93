/* Puts one entry through its game's scenarios, on the loop. */
#pragma once

#include "common/entry/entry.h"
#include "protocol/budget_flags.h"
#include "referee/grading/scenario_match.h"
#include "referee/runner/table.h"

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
    struct loop *loop;
    struct host *host;
    const struct game *game;
    const struct entry *entry;
    const struct budget_flags *budgets;
    const char *only_match; /* a result's `match`, or NULL for all scenarios */
    bool colour;
    unsigned slots; /* how many scenarios are played at once; 0 for one */

    void (*on_check_result)(void *owner, const struct check_result *check_result);
    /* Optional: what the bot prints. */
    void (*on_output)(void *owner, struct span output);
    /* `void_detail` is NULL unless the referee failed. The check is freed on return. */
    void (*on_done)(void *owner, const char *void_detail);
    void *owner;
};

/* How many of a check's matches the machine can play at once: `wanted`, or the cores for 0. */
unsigned check_fit_slots(unsigned wanted, const struct game *game,
                         const struct budget_flags *budgets);
/* NULL if `only_match` names none. No callback comes from within this call. */
struct check *check_begin(const struct check_request *request, struct error *err);
/* The same on a loop of its own, where a signal stops it. It returns after on_done. */
bool check_run(struct check_request request, struct error *err);
/* on_done follows, with this detail. */
void check_stop(struct check *check, const char *detail);
