/* Shares out the seats of single games. */
#pragma once

#include "referee/tournament/draw.h"

/* Reorders each group, so that an entry's counts of the different seats differ by at most one. */
void seating_balance(struct group_list *games, unsigned entries);
