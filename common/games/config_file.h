/* The configuration file of a game that has settings of the kind SETTING_LINE. */
#pragma once

#include "common/games/settings.h"

enum {
    CONFIG_FILE_MAX_BYTES = 1 << 20,
};

/*
 * Reads a file's bytes, in any encoding that encoding_decode takes, over the lines in `settings`.
 * `warnings` gets a line of text for each setting that took its default. An error names the line.
 */
bool config_file_parse(const struct game *game, const char *bytes, size_t length,
                       struct settings *settings, struct buffer *warnings, struct error *err);
