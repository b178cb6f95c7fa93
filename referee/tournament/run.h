/*
 * What `tournament` and `grade` share: a list of fixtures, played into a results file so that the
 * same command carries on wherever it was stopped.
 *
 * run_open begins one transaction, in which the command states its terms. run_plan ends
 * it. So a command that is refused, or is only a dry run, leaves the file as it was.
 */
#pragma once

#include "common/base/output.h"
#include "referee/runner/match_job.h"
#include "referee/tournament/entrants.h"
#include "referee/web/web.h"

struct shard {
    int64_t index; /* from 1 */
    int64_t count; /* 0 for all the matches */
};

struct run_config {
    const char *db;
    const char *seed;
    const char *seed_path;
    int64_t jobs;
    struct shard shard;
    bool dry_run;
    struct string_list again;
    struct entrants_config entrants;
    struct host_config host;
    struct server_config server; /* for remote entries, if it has a roster */
    int64_t wait_ms;
    struct web_config web;
};

/* For a struct run_config. */
extern const struct cli_option run_options[];
void run_config_free(struct run_config *config);

/* Set the first group, and zero the rest. */
struct tournament_run {
    const struct run_config *config;
    const struct game *game;
    const struct library_rule *libraries;
    bool is_marking; /* so an entry that needs a person is held, and stops nothing */
    bool marks_every_bot;
    struct output_plan outputs; /* the command adds its own, and run_open checks them */

    struct string_list own_files;
    struct host host;
    struct roster roster;
    struct entrants entrants;
    struct store *store;
    char *seed; /* secret */

    /* Optional, before the plan: stored entries that are not in this run, but go on counting. */
    uint32_t *kept;
    size_t kept_count;

    const struct fixture_list *fixtures;
    struct string_list replaced; /* see store/replaced.h */
    size_t playable;
    size_t *pending; /* the fixtures that this run is to play, in order */
    size_t pending_count;
    size_t wanted_count;   /* those, and the ones of this shard that are stored already */
    size_t unpaired_count; /* the games of rounds that follow from results still to come */
    unsigned jobs;
    size_t unplayed_count; /* of the pending ones: void at every try, or with a held entry */
    struct error last_void;

    struct loop loop; /* for the checks, the preflight, the games and the page */
    struct queue queue;
    bool is_stopped;
    struct store_writer *writer; /* while results are being saved */
    struct progress_meter progress;
    struct remote_entrants *remote; /* NULL without a roster */
    struct tournament_view view;
    struct web *web;
    bool is_only_page_left;

    /* Optional: hears each new result, and returns false once no more are needed. */
    bool (*on_outcome)(struct tournament_run *run, const struct outcome *outcome);
    /* Optional: is asked once no fixture is pending. JOB_GIVEN means that it has added some. */
    enum job_supply (*on_exhausted)(struct tournament_run *run);
};

/* A file that the command reads: no entry, nor a bot's to read, nor to be overwritten. Or NULL. */
void run_add_input(struct tournament_run *run, const char *path);
/* Loads the entries. The inputs and outputs so far may lie among them. */
bool run_gather(struct tournament_run *run, char *const *words, size_t word_count,
                struct error *err);
/* `kind` is the command's name. It settles the seed. */
bool run_open(struct tournament_run *run, const char *kind, struct error *err);
/* Fails unless the stored term is the same. The error says how to go on. */
bool run_require(struct tournament_run *run, const char *term, const char *value,
                 struct error *err);
/*
 * Makes exactly these fixtures count, and finds which of the first `playable` are still to be
 * played. A dry run then prints its report, and should go no further.
 */
bool run_plan(struct tournament_run *run, const struct fixture_list *fixtures, size_t playable,
              struct error *err);
/* For fixtures that were added to the list during play, from this one on. */
void run_add_pending(struct tournament_run *run, size_t first);
/* A fixture with its id, once the run is open. */
void run_get_fixture(const struct tournament_run *run, size_t index, struct fixture *fixture);
/*
 * Starts each entry once, and then plays what is pending. An entry that this machine cannot run is
 * held, and the others play on.
 */
bool run_play(struct tournament_run *run, struct error *err);
/* Fails if run_play left a match unplayed. */
bool run_check_all_played(const struct tournament_run *run, struct error *err);
/*
 * Call it once the results are printed, or the run has failed. On a terminal, a finished run serves
 * its page until a signal comes. Returns `is_finished`, unless that page cannot be opened.
 */
bool run_end_page(struct tournament_run *run, bool is_finished, struct error *err);
/* Call it whatever failed. */
void run_close(struct tournament_run *run);

/* run_jobs.c: each stage of a run is a source of jobs. */

/* The run's loop, which is opened when it is first needed. */
struct loop *run_loop(struct tournament_run *run);
/* Runs the loop until the source's jobs have ended. Fails if a signal stopped them. */
bool run_jobs(struct tournament_run *run, unsigned slots,
              enum job_supply (*next)(void *owner, struct job **job), void *owner,
              struct error *err);
/* Waits for whatever else holds the loop, such as the page, and closes it. */
void run_finish_loop(struct tournament_run *run);
/* Around a stage that saves results: run->writer is open, and run->progress is shown. */
bool run_begin_saving(struct tournament_run *run, struct progress_meter progress,
                      struct error *err);
bool run_end_saving(struct tournament_run *run, bool succeeded, struct error *err);

/* For this module's own files. */
struct job *run_new_match(struct tournament_run *run, struct match_owner *owner,
                          const struct fixture *fixture);
void run_hold(struct tournament_run *run, struct entrant *entrant, const char *void_detail);
bool run_replace_matches(struct tournament_run *run, struct error *err);
bool run_open_page(struct tournament_run *run, struct error *err);
bool run_preflight(struct tournament_run *run, struct error *err);
void run_print_dry_run(const struct tournament_run *run);
bool run_note_shard(struct tournament_run *run, bool is_finished, struct error *err);
