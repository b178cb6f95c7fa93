/* Every language lists what could play in an entry, and this chooses. Of several, it never guesses.
 */
#pragma once

#include "common/entry/parts.h"

/*
 * Prepares the entry's one bot, or the selected one, and returns the part that holds it. On
 * failure it returns NULL, and fills `failure` unless the entry is unreadable or the machine
 * failed.
 */
const struct part *choice_prepare(const struct parts *parts, struct entry *entry,
                                  struct entry_failure *failure, struct error *err);
