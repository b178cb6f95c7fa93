/* The words and figures that the table, the page and the charts share. The caller frees each. */
#pragma once

#include "client/study/study.h"

/* "Chutes and Ladders: 7000 games in a sweep of 7 points" */
char *wording_headline(const struct study *study);
/* "expert (expert:nodes=1000), greedy" */
char *wording_bots(const struct study *study);
/* "die 6, Hold * -3 -1", with a star for what varies. */
char *wording_settings(const struct study *study);
/* "die = 6: 1000 games on 250 seeds" */
char *wording_point(const struct study *study, size_t point);
/* The same for every figure of a measure, so that they line up. */
int wording_decimals(const struct study *study, size_t measure);
