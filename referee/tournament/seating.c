/*
 * This is edge colouring of a bipartite graph, by König's method. Each entry is split into parts of
 * at most k games, and then no part and no game has one seat twice.
 */
#include "referee/tournament/seating.h"

#include "common/base/alloc.h"

#include <stdlib.h>

/* Games come first among the nodes, and the entries' parts after them. */
struct graph {
    unsigned seats;
    uint32_t *partners; /* for each node and seat: 1 + the node at the other end, or 0 */
};

static uint32_t *partner(const struct graph *graph, uint32_t node, unsigned seat)
{
    return &graph->partners[(size_t)node * graph->seats + seat];
}

static unsigned free_seat(const struct graph *graph, uint32_t node)
{
    unsigned seat = 0;
    while (*partner(graph, node, seat))
        seat++;
    return seat;
}

/* Frees `taken` at `node`, by swapping two seats all along the path on which they alternate. */
static void swap_along_path(const struct graph *graph, uint32_t node, unsigned taken,
                            unsigned spare)
{
    for (uint32_t next = node + 1; next;) {
        uint32_t *onward = partner(graph, next - 1, taken);
        uint32_t *backward = partner(graph, next - 1, spare);
        next = *onward;
        *onward = *backward;
        *backward = next;
        unsigned seat = taken;
        taken = spare;
        spare = seat;
    }
}

static void connect(const struct graph *graph, uint32_t game, uint32_t part)
{
    unsigned seat = free_seat(graph, game);
    if (*partner(graph, part, seat))
        swap_along_path(graph, part, seat, free_seat(graph, part));
    *partner(graph, game, seat) = part + 1;
    *partner(graph, part, seat) = game + 1;
}

void seating_balance(struct group_list *games, unsigned entries)
{
    size_t most_nodes = 2 * games->count + entries;
    struct graph graph = {games->seats, alloc_zeroed(most_nodes * games->seats, sizeof(uint32_t))};
    AUTO_FREE uint32_t *entry_of_part = alloc_zeroed(most_nodes, sizeof *entry_of_part);
    AUTO_FREE uint32_t *latest_part = alloc_zeroed(entries, sizeof *latest_part);
    AUTO_FREE uint32_t *games_so_far = alloc_zeroed(entries, sizeof *games_so_far);
    uint32_t nodes = (uint32_t)games->count;
    for (uint32_t game = 0; game < games->count; game++) {
        for (unsigned i = 0; i < games->seats; i++) {
            uint32_t entry = group_list_at(games, game)[i];
            if (games_so_far[entry]++ % games->seats == 0) {
                entry_of_part[nodes] = entry;
                latest_part[entry] = nodes++;
            }
            connect(&graph, game, latest_part[entry]);
        }
    }
    for (uint32_t game = 0; game < games->count; game++) {
        for (unsigned seat = 0; seat < games->seats; seat++)
            group_list_at(games, game)[seat] = entry_of_part[*partner(&graph, game, seat) - 1];
    }
    free(graph.partners);
}
