/* The picture that a staff's game describes: a square or hexagonal grid of cells. */
#pragma once

#include "common/base/error.h"
#include "common/base/text_style.h"

#include <jansson.h>

bool board_check(const json_t *board, unsigned players, struct error *err);
/* Whole lines, with the numbers of the rows and the columns. */
void board_draw(const json_t *board, const struct text_style *style);
