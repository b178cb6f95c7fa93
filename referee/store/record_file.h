/* A record that a user names on the command line. */
#pragma once

#include "referee/match/replay.h"

/* "-" is standard input. On success, call recorded_free. */
bool record_file_read(const char *path, struct recorded *record, struct error *err);
