/*
 * A Swiss or a knockout while it runs: its pairings become fixtures, and their outcomes the next
 * round. On resuming, the stored outcomes lead to the same pairings again. The note
 * STORE_ROUNDS_NOTE holds them for readers; docs/ratings.md has its form.
 */
#pragma once

#include "protocol/setting_lists.h"
#include "referee/tournament/pairings.h"
#include "referee/tournament/run.h"
#include "referee/tournament/schedule.h"

struct round_match {
    size_t pairing;
    uint64_t id;
    bool is_played;
};

/* Set the first group and the pairings' own, and zero the rest. It must fit a schedule. */
struct rounds {
    struct tournament_run *run;
    struct schedule *schedule;
    const struct setting_variants *variants;
    uint32_t *seeds; /* the entrant of each seed, from the best */
    struct pairings pairings;

    struct round_match *matches; /* one for each fixture */
    size_t first_open;           /* all before it have been played */
    uint64_t saved_at_ns;
};

/* Within the run's transaction: schedules all that follows from the stored outcomes. */
bool rounds_resume(struct rounds *rounds, struct error *err);
void rounds_add_outcome(struct rounds *rounds, const struct outcome *outcome);
/* Once every game has been played, makes the next ones pending. */
enum job_supply rounds_go_on(struct rounds *rounds);
void rounds_free(struct rounds *rounds);

/* rounds_json.c. The caller frees it. */
char *rounds_to_json(const struct rounds *rounds, bool is_finished);
