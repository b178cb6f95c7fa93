/* One match on this machine, from its bots' names to its record: what `play` and its fronts share.
 */
#pragma once

#include "common/entry/entry.h"
#include "protocol/budget_flags.h"
#include "referee/cli/terminal/viewer.h"

/* How a stored match was seated, to play it again just so. Zeroed for any other match. */
struct stored_seating {
    const char *match;
    const char *const *names;
    const char *const *hashes;                   /* NULL for a seat that may have any content */
    const char *const *interpreter_versions;     /* NULL for a seat that has none stored */
    const struct library_rule *const *libraries; /* NULL for a seat that played under no rule */
};

struct local_match_config {
    const char *seed;
    const char *record_path;
    const char *logs_folder;
    const char *game_log_path; /* planned here and written by the narrator's owner, or NULL */
    const char *origin_path;   /* the record or the results file that it comes from, or NULL */
    const char *settings_path; /* or NULL */
    bool json;
    bool freeze;
    struct stored_seating as_stored;
    struct budget_flags budgets;
    struct viewer_config viewer;
    struct host_config host;
};

/* For a struct local_match_config. */
extern const struct cli_option local_match_options[];

/* Tells the match to a person. Its owner embeds it. */
struct narrator {
    void (*begin)(struct narrator *narrator, struct viewer *viewer,
                  const struct timeline *timeline);
    /* It must have the viewer follow or show the event. */
    void (*event)(struct narrator *narrator, struct viewer *viewer, const json_t *event);
    void (*end)(struct narrator *narrator, struct viewer *viewer, const struct result *result,
                const struct timeline *timeline);
};

/* Shows every event, and the result. */
extern const struct narrator plain_narrator;

/* Whether standard output holds the record, and nothing else. */
bool local_match_prints_record(const struct local_match_config *config);
/* The beginning of a match, with the seed that was given or a random one. */
struct timeline *local_match_timeline(const struct local_match_config *config,
                                      const struct game *game, const struct settings *settings);
/* Plays on from `timeline`, which is taken over. `bots` has a BOT for each seat. */
bool local_match_play(const struct local_match_config *config, struct timeline *timeline,
                      char *const *bots, struct narrator *narrator, struct error *err);
