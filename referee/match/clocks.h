/* A match's wall clocks and deadlines. Private to this folder. */
#pragma once

#include "referee/match/match.h"

/* Whether the match cannot go on until this seat answers. */
bool clocks_await(const struct match *match, unsigned seat);
/* The earliest time at which some seat could be late. */
int64_t clocks_next_deadline(const struct match *match);
/* Whether the seat has run out of time, or stayed away too long. */
bool clocks_find_fault(const struct match *match, unsigned seat, int64_t now_ns, int64_t excused_ns,
                       struct fault *fault);
/* What the open turn has cost the seat so far. */
int64_t clocks_billed_ns(const struct match *match, unsigned seat, int64_t now_ns,
                         int64_t excused_ns);
/* Bills the open turn to the seat to move. */
void clocks_stop(struct match *match, int64_t now_ns, int64_t excused_ns);
/* Brings turn_times up to the turns that have been played. */
void clocks_catch_up(struct match *match);
