/* The drawn tables, kept in the results file so that a later draw can build on them. */
#pragma once

#include "referee/cli/campaign.h"
#include "referee/tournament/draw.h"

/* One draw for each variant of the settings. They come empty, with their seats set. */
bool stored_draws_make(struct campaign *campaign, unsigned games_each, struct draw *draws,
                       size_t count, struct error *err);
