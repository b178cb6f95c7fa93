/* One match on this machine, from its bots' names to its record. */
#pragma once

#include "common/base/lines.h"
#include "common/entry/entry.h"
#include "protocol/budget_flags.h"
#include "protocol/result.h"
#include "referee/match/timeline.h"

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
    const char *game_log_path; /* planned here and written by the caller, or NULL */
    const char *origin_path;   /* the record or the results file that it comes from, or NULL */
    const char *settings_path; /* or NULL */
    bool json;
    bool freeze;
    struct stored_seating as_stored;
    struct budget_flags budgets;
    struct host_config host;
};

/* For a struct local_match_config. */
extern const struct cli_option local_match_options[];

/* Follows the match as it is played, unless the record is printed. Its owner embeds it. */
struct match_watcher {
    void (*on_begin)(struct match_watcher *watcher, const struct timeline *timeline,
                     const char *const *names);
    void (*on_progress)(struct match_watcher *watcher, const struct timeline *timeline);
    /* Optional: what a bot prints. */
    void (*on_output)(struct match_watcher *watcher, unsigned seat, struct span output);
    void (*on_end)(struct match_watcher *watcher, const struct timeline *timeline,
                   const struct result *result);
};

/* Whether standard output holds the record, and nothing else. */
bool local_match_prints_record(const struct local_match_config *config);
/* The beginning of a match, with the seed that was given or a random one. */
struct timeline *local_match_timeline(const struct local_match_config *config,
                                      const struct game *game, const struct settings *settings);
/* Plays on from `timeline`, which is taken over. `bots` has a BOT for each seat. */
bool local_match_play(const struct local_match_config *config, struct timeline *timeline,
                      char *const *bots, struct match_watcher *watcher, struct error *err);
