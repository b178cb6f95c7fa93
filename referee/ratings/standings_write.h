/* Standings as text, JSON and CSV, appended to a buffer. docs/ratings.md describes each form. */
#pragma once

#include "common/games/tally.h"
#include "referee/ratings/standings.h"

/* What to add to the plain standings. Zeroed adds nothing. */
struct standings_extras {
    bool cross;
    bool notes;   /* in JSON; text always has them, and CSV never */
    double prize; /* if above 0, it is shared in proportion to wins */
    /* In CSV, unless it is NULL: the tally of each row, and what they measure. */
    const struct tally *tallies;
    struct measures measures;
};

/* Whole lines, with nothing in them that could drive a terminal. */
void standings_write_text(const struct standings *standings, const struct standings_extras *extras,
                          struct buffer *out);
/* One value, without a line end. `game` may be NULL. */
void standings_write_json(const struct standings *standings, const char *game,
                          const struct standings_extras *extras, struct buffer *out);
/* A whole file. */
void standings_write_csv(const struct standings *standings, const struct standings_extras *extras,
                         struct buffer *out);
