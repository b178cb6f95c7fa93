/* A game's measures for each row of the standings, from the stored records. */
#pragma once

#include "common/games/tally.h"
#include "referee/ratings/standings.h"
#include "referee/store/store.h"

/* A tally for each row, which the caller frees; or NULL on failure. It reads every record. */
struct tally *standings_measure(struct store *store, const struct standings *standings,
                                const struct measures *measures, struct error *err);
