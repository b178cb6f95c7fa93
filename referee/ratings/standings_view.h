/* A store's standings, printed and saved: what `standings` and `tournament` share. */
#pragma once

#include "common/base/cli.h"
#include "common/base/output.h"
#include "referee/ratings/standings.h"
#include "referee/store/store.h"

#define STANDINGS_NO_SHARE                                                                        \
    "--share: in a Swiss or a knockout a bye costs wins, and opponents differ in strength; play " \
    "a round robin, or --games-each"

struct standings_config {
    bool json;
    const char *csv_path;
    bool cross;
    double prize; /* what --share shares, or 0 */
};

/* For a struct standings_config. */
extern const struct cli_option standings_options[];

void standings_plan_outputs(const struct standings_config *config, struct output_plan *plan);
/* Whether standard output holds JSON or CSV, and must hold nothing else. */
bool standings_prints_data(const struct standings_config *config);
/* On success, the caller frees them with standings_free. */
bool standings_load(struct store *store, const char *game, struct standings *standings,
                    struct error *err);
/* Every current entry is listed, with or without games. */
bool standings_show(struct store *store, const struct game *game,
                    const struct standings_config *config, struct error *err);
/* The same for the file at `path`. `wanted` names the game, and may be NULL if it holds only one.
 */
bool standings_show_file(const char *path, const char *wanted,
                         const struct standings_config *config, struct error *err);
