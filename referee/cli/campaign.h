/*
 * What `tournament` and `grade` share: a list of fixtures, played into a results file so that the
 * same command carries on wherever it was stopped.
 *
 * campaign_open begins one transaction, in which the command states its terms. campaign_plan ends
 * it. So a command that is refused, or is only a dry run, leaves the file as it was.
 */
#pragma once

#include "referee/cli/field.h"
#include "referee/daemon/server.h"
#include "referee/store/store.h"
#include "referee/web/web.h"

struct shard {
    int64_t index; /* from 1 */
    int64_t count; /* 0 for all the matches */
};

struct campaign_config {
    const char *db;
    const char *seed;
    const char *seed_path;
    int64_t jobs;
    struct shard shard;
    bool dry_run;
    struct field_config field;
    struct host_config host;
    struct server_config server; /* for remote entries, if it has a roster */
    int64_t wait_ms;
    struct web_config web;
};

/* For a struct campaign_config. */
extern const struct cli_option campaign_options[];

/* Set `config` and `game`, and zero the rest. */
struct campaign {
    const struct campaign_config *config;
    const struct game *game;
    const char *more_own_files[2]; /* optional: like campaign_gather's `own_file` */
    struct host host;
    struct roster roster;
    struct field field;
    struct store *store;
    char *seed; /* secret */

    const struct fixture_list *fixtures;
    size_t playable;
    size_t *pending; /* the fixtures that this run is to play, in order */
    size_t pending_count;
    size_t wanted_count; /* those, and the ones of this shard that are stored already */
    unsigned jobs;

    /* Optional: hears each new result, and returns false once no more are needed. */
    bool (*on_outcome)(struct campaign *campaign, const struct outcome *outcome);
};

/* Loads the entries. `own_file` is NULL, or an output that may lie among them. */
bool campaign_gather(struct campaign *campaign, char *const *words, size_t word_count,
                     const char *own_file, struct error *err);
/* `kind` is the command's name. It settles the seed. */
bool campaign_open(struct campaign *campaign, const char *kind, struct error *err);
/* Fails unless the stored term is the same. The error says how to go on. */
bool campaign_require(struct campaign *campaign, const char *term, const char *value,
                      struct error *err);
/*
 * Makes exactly these fixtures count, and finds which of the first `playable` are still to be
 * played. A dry run then prints its report, and should go no further.
 */
bool campaign_plan(struct campaign *campaign, const struct fixture_list *fixtures, size_t playable,
                   struct error *err);
/* Reports the entries that cannot start, and then plays what is pending. */
bool campaign_play(struct campaign *campaign, struct error *err);
/* Call it whatever failed. */
void campaign_close(struct campaign *campaign);

/* For this module's own files. */
void campaign_print_dry_run(const struct campaign *campaign);
bool campaign_note_shard(struct campaign *campaign, bool is_finished, struct error *err);
