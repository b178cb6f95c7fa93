/* An adapter's own account of how to start an entry, for languages that can read their own source.
 */
#pragma once

#include "common/host/intake/language.h"

/*
 * Runs `command`, which prints one JSON object, and fills the entry from it: "command", "folder",
 * "code", "name", "readable", "environment", "course_bot" and "speaks_protocol"; or else "error",
 * with "fault" as "entry" or "machine".
 */
bool description_fetch(const struct string_list *command, const struct submission *submission,
                       struct entry *entry, struct error *err);
