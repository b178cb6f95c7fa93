/* Answers `join`: clients wait in order, and are seated as soon as there are enough of them. */
#pragma once

#include "referee/server/served_match.h"

void lobby_join(struct client *client, const struct client_message *join);
/* Does nothing if the client is not waiting. */
void lobby_leave(struct client *client);
/* After server->is_paused has changed: seats those who can be, and tells the others how it stands.
 */
void lobby_review(struct server *server);
/* Whether the client is the first at a table that others can join. */
bool lobby_heads_open_table(const struct client *client);
/* What a waiting client waits for. `table` is set to NULL if it named none. */
const struct match_terms *lobby_terms(const struct client *client, const char **table,
                                      unsigned *needs);
/* Sends a waiting client its `waiting`. */
void lobby_tell_waiting(struct client *client);
