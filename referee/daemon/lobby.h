/* Answers `join`: clients wait in order, and are seated as soon as there are enough of them. */
#pragma once

#include "referee/daemon/client.h"

void lobby_join(struct client *client, const struct request *join);
/* Does nothing if the client is not waiting. */
void lobby_leave(struct client *client);
/* Sends a waiting client its `waiting`. */
void lobby_tell_waiting(struct client *client);
