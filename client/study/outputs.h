/* Where a study's results go. */
#pragma once

#include "client/study/study.h"
#include "common/base/cli.h"

struct outputs {
    const char *csv_path;
    const char *html_path;
    const char *svg_folder;
};

/* For a struct outputs. */
extern const struct cli_option outputs_options[];

/* Tells, before any game is played, whether they can be saved. `settings_path` may be NULL. */
bool outputs_check(const struct outputs *outputs, const struct study *study,
                   const char *settings_path, struct error *err);
/* Prints the table, unless a file is printed in its place, and saves the rest. */
bool outputs_write(const struct outputs *outputs, const struct study *study, const char *command,
                   struct error *err);
