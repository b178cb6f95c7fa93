/* How a command line names a game that staff wrote. */
#pragma once

#include "protocol/setting_flags.h"
#include "referee/rules/source.h"

/*
 * cli_parse for a command whose first word is a GAME. If that is a path, the game is loaded, its
 * settings become the flags of `settings` (which may be NULL), and the word becomes its name.
 */
bool game_argument_parse(const struct cli_syntax *syntax, int argc, char **argv,
                         struct setting_flags *settings, struct string_list *words,
                         struct error *err);

/* For a command that takes its game from a record. */
struct rules_config {
    const char *path; /* or NULL */
    const struct host_config *host;
};

extern const struct cli_option rules_options[];

/* Loads any rules that were named, and fails unless the recorded game can then be played. */
bool rules_config_load(const struct rules_config *config, const struct game *recorded,
                       struct error *err);
