/* How a bot's Java virtual machine is set up. */
#pragma once

#include "common/entry/entry.h"

/* Serves as an entry's add_match_options. */
void java_options_add(const struct budget *budget, const char *scratch,
                      struct string_list *command);
