/* A quick reader for the line that nearly every move comes as. */
#pragma once

#include "protocol/client_message.h"

/*
 * Reads an `action` whose value is a small number, or a flat array of those and of plain words,
 * with at most `turn` besides. For any other line it returns false, and the general reader decides.
 */
bool plain_action_parse(struct span line, struct client_message *message);
