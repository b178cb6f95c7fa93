/* A round's drawn tables, kept in the results file so that a later draw can build on them. */
#pragma once

#include "referee/cli/campaign.h"
#include "referee/tournament/draw.h"

/* `draw` comes empty, with its seats set. */
bool stored_draw_make(struct campaign *campaign, uint32_t round, unsigned games_each,
                      struct draw *draw, struct error *err);
