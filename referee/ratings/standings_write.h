/* Standings as text, JSON and CSV, appended to a buffer. docs/ratings.md describes each form. */
#pragma once

#include "common/games/tally.h"
#include "referee/ratings/standings.h"

/* What to add to the plain standings. Zeroed adds nothing. */
struct standings_extras {
    bool cross;
    bool for_page;  /* in JSON: the notes, and the figures as the terminal shows them */
    bool is_sparse; /* in JSON: a row of the cross-table is an object, of the opponents met */
    double prize;   /* if above 0, it is shared in proportion to wins */
    /* In CSV, unless it is NULL: the tally of each row, and what they measure. */
    const struct tally *tallies;
    struct measures measures;
};

/* A row's figures, rounded for people. */
struct shown_figures {
    char elo[24];
    char interval[48];
    char wins[24];
    char points[24];
    char score[24];
    char buchholz[24];
};

struct shown_figures standings_show_figures(const struct standing *row);

/* A Swiss's rounds or a knockout's bracket, and an empty line. */
void standings_write_rounds(const struct standings *standings, struct buffer *out);
/* Whole lines, with nothing in them that could drive a terminal. */
void standings_write_text(const struct standings *standings, const struct standings_extras *extras,
                          struct buffer *out);
/* One value, without a line end. `game` may be NULL. */
void standings_write_json(const struct standings *standings, const char *game,
                          const struct standings_extras *extras, struct buffer *out);
/* A whole file. */
void standings_write_csv(const struct standings *standings, const struct standings_extras *extras,
                         struct buffer *out);
