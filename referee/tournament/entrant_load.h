/* From an upload to the entrant that plays for it. For entrants.c. */
#pragma once

#include "referee/tournament/entrants.h"

/* Adds an entrant, with nothing loaded. It is valid until the next is added. */
struct entrant *entrants_append(struct entrants *entrants, const char *name);
void entrant_free(struct entrant *entrant);
/*
 * Adds the upload's entrant, or one for each of its bots if the best is to count. One that cannot
 * be loaded has a `problem` or a `hold_reason`, and `*failure` says of what kind. This fails only
 * if the others cannot go on either.
 */
bool entrant_load(struct entrants *entrants, const struct entrants_request *request,
                  const struct upload *upload, const char *name, enum entry_failure_kind *failure,
                  struct error *err);
