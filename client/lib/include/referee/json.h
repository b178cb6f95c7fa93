/*
 * A bot for any game, such as one that staff wrote, in the protocol's own JSON. The values are
 * jansson's, and the library's to free: json_incref() any that is to outlast the call.
 */
#ifndef REFEREE_JSON_H
#define REFEREE_JSON_H

#include "client.h"

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Returns the index of an action in the turn's "legal", which is never empty. The turn also has
 * "state", "events" and "cpu_left_ms". The match's `start` message has "seat" and "settings".
 */
typedef size_t referee_json_choose(const json_t *start, const json_t *turn, void *context);

/* As referee_run. Of client.h, such a bot has use only for referee_random. */
int referee_run_json(referee_json_choose *choose, void *context);

#ifdef __cplusplus
}
#endif

#endif
