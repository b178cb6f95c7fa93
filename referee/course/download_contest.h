/* A contest's file as a source of uploads. Each one's place is FILE#SUBMISSION. */
#pragma once

#include "referee/course/upload.h"

/* Whether it is a database, and so no archive. */
bool contest_file_is_likely(const char *path);
/*
 * Adds that submission or, for 0, each team's last accepted one. `path` is canonical. Their files
 * are copied to the workspace.
 */
bool contest_file_read(const char *path, int64_t number, struct workspace *workspace,
                       struct uploads *uploads, struct error *err);
