/* Says where the games leave ratings open, so that the prior decides them. */
#pragma once

#include "referee/ratings/standings.h"

/* From the rows and the cross-table. The sentences hold names as they are, unescaped. */
struct string_list standings_notes(const struct standings *standings);
