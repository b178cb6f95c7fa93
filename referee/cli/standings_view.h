/* A store's standings, printed and saved: what `standings` and `tournament` share. */
#pragma once

#include "common/base/cli.h"
#include "referee/store/store.h"

struct standings_config {
    bool json;
    const char *csv_path;
};

/* For a struct standings_config. */
extern const struct cli_option standings_options[];

/* Every current entry is listed, with or without games. */
bool standings_show(struct store *store, const struct game *game,
                    const struct standings_config *config, struct error *err);
