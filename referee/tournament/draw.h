/* Draws tables at which every entry gets the same number of games, or one more. */
#pragma once

#include "common/base/prng.h"

#include <stddef.h>

/* Groups of `seats` entries each, one after another. A zeroed list with `seats` set is empty. */
struct group_list {
    unsigned seats;
    size_t count;
    uint32_t *entries;
};

uint32_t *group_list_at(const struct group_list *list, size_t index);
void group_list_add(struct group_list *list, const uint32_t *group);
void group_list_free(struct group_list *list);

struct draw {
    struct group_list tables;  /* each is played in every seat rotation */
    struct group_list singles; /* each is played once, seated as listed */
};

/*
 * Completes one draw for each variant of the settings, so that games and seats are balanced over
 * all of them together. Their tables may come from an earlier draw of no more games: as many of
 * those are kept as the balance allows, so that a late entry does not undo the games that have been
 * played. There are at least as many entries as seats.
 */
void draws_complete(struct draw *draws, size_t count, unsigned entries, unsigned games_each,
                    struct prng *prng);
