#include "referee/tournament/pairings.h"

#include <stdlib.h>

struct pairing *pairings_add(struct pairings *pairings, const uint32_t *entries, unsigned size,
                             unsigned sets)
{
    if ((pairings->count & (pairings->count - 1)) == 0)
        pairings->items =
            alloc_resize(pairings->items, 2 * pairings->count + 1, sizeof *pairings->items);
    struct pairing *pairing = &pairings->items[pairings->count++];
    *pairing = (struct pairing){.round = pairings->rounds, .size = size, .sets = sets};
    memcpy(pairing->entries, entries, size * sizeof *entries);
    return pairing;
}

void pairings_free(struct pairings *pairings)
{
    free(pairings->items);
}

void pairing_add_game(struct pairing *pairing, const unsigned *ranks)
{
    pairing->games_played++;
    for (unsigned own = 0; own < pairing->size; own++) {
        for (unsigned other = 0; other < pairing->size; other++) {
            if (other != own)
                pairing->half_points[own] +=
                    (ranks[own] <= ranks[other]) + (ranks[own] < ranks[other]);
        }
    }
}

bool pairing_is_played(const struct pairings *pairings, const struct pairing *pairing)
{
    return pairing->games_played == pairing->sets * pairings->games_in_set;
}
