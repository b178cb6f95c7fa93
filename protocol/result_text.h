/* A result, for people. */
#pragma once

#include "protocol/result.h"

/* One line without its end: "ada wins (connection)". */
void result_summarise(const struct result *result, struct buffer *out);
/* The summary, a table of the seats, and the cause of each forfeit. */
void result_draw(const struct result *result, const struct text_style *style);
