/* An adapter's own account of an entry, for languages that can read their own source. */
#pragma once

#include "common/entry/languages/language.h"

/*
 * Each runs `command`, which prints one JSON object. On failure that has "error", with "fault" as
 * "entry" or "machine".
 */

/* "bots", each with "file" (a whole path), "member", "rank" and "program"; and "reason". */
bool description_fetch_bots(const struct string_list *command, const struct submission *submission,
                            struct candidates *found, struct error *err);
/* "command", "folder", "code", "readable", "environment", "course_bot" and "speaks_protocol". */
bool description_fetch(const struct string_list *command, const struct submission *submission,
                       struct entry *entry, struct error *err);

/* For such a list that came some other way. Each bot's object becomes its details. */
bool description_read_bots(json_t *answer, const struct submission *submission,
                           struct candidates *found, struct error *err);
