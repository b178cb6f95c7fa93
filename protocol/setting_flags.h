/* A game's settings as command-line flags. */
#pragma once

#include "common/base/cli.h"
#include "common/games/game.h"

enum {
    SETTING_FLAGS_MAX = 32,
};

/* Every game's flags, because the game may be named after them. */
struct setting_flags {
    struct cli_option options[SETTING_FLAGS_MAX + 1];
    const char *values[SETTING_FLAGS_MAX]; /* NULL where the flag was not given */
    const char *config_path;
    struct string_list texts; /* the options' names and help */
};

/* Gives a group for a struct cli_syntax. Call setting_flags_free afterwards. */
struct cli_group setting_flags_init(struct setting_flags *flags);
/* The same for a command that plays only one game. */
struct cli_group setting_flags_init_for(struct setting_flags *flags, const struct game *game);
/* Adds --game-NAME for each setting, since staff may choose a name that a command has too. */
void setting_flags_add_aliases(struct setting_flags *flags);
void setting_flags_free(struct setting_flags *flags);
bool setting_flags_any(const struct setting_flags *flags);
/* Where the value of a setting's flag is kept. NULL if no game has such a flag. */
const char **setting_flags_value(struct setting_flags *flags, const char *setting_name);
/* `players` is the number of bots that were named, or 0 to leave that to the flags. */
bool setting_flags_apply(const struct setting_flags *flags, const struct game *game,
                         unsigned players, struct settings *settings, struct error *err);
