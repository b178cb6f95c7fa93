/* Plays a study on several threads. */
#pragma once

#include "client/study/study.h"

/* Fills in the tallies, the same to the last bit for any `jobs`. Progress goes to standard error.
 */
bool workers_play(struct study *study, unsigned jobs, struct error *err);
