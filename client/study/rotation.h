/* The games of one seed: the same board and dice, with every bot in every seat once. */
#pragma once

#include "client/study/study.h"

/* Sets a sample for each contender. `number` counts from 1. It is safe on any thread. */
void rotation_play(const struct study *study, const struct study_point *point, size_t number,
                   struct sample *samples);
