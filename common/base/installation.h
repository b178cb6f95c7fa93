/* Finds our own programs and files, from wherever the running program is. */
#pragma once

#include "common/base/error.h"

/* Each gives a canonical path that the caller frees, or NULL with an ERROR_SYSTEM. */
char *installation_player(struct error *err);
/* The part of `player` that holds the house bots. */
char *installation_house_player(struct error *err);
/* A program of ours that users do not run, such as "referee-launch". */
char *installation_helper(const char *name, struct error *err);
/* A file or folder that is shipped as data, such as "python/describe.py". */
char *installation_data(const char *name, struct error *err);
/* A file that is kept with a game, as "GAME/marking.ini". */
char *installation_game_data(const char *name, struct error *err);
/* A jar, which a build without a JDK lacks. */
char *installation_java_adapter(struct error *err);
/* The C client library, and the folder that holds its referee/ folder of headers. */
char *installation_c_library(struct error *err);
char *installation_c_headers(struct error *err);
/* Where this user's referee keeps its TLS key and certificate. The caller frees it. */
char *installation_key_path(void);
