/* A quick reader for the simple JSON that nearly every move and turn comes as. */
#pragma once

#include "protocol/client_message.h"

/*
 * Reads small whole numbers, null, ASCII strings without escapes, and arrays and objects of those.
 * For any other text it returns NULL, and the general reader decides.
 */
json_t *plain_json_parse(struct span text);
/* The same for an `action` whose value is flat, with at most `turn` besides. */
bool plain_action_parse(struct span line, struct client_message *message);
