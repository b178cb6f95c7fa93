/* A result, for people. */
#pragma once

#include "protocol/result.h"

/*
 * How it ended, as one line without a full stop: "ada wins by joining two opposite sides". It never
 * gives a forfeit's cause. Where `game` is NULL, or has no words for the ending, it gives the
 * scores.
 */
void result_summarise(const struct result *result, const struct game *game, struct buffer *out);
/* The summary, a table of the seats, and the cause of each forfeit. */
void result_draw(const struct result *result, const struct game *game,
                 const struct text_style *style);
