#include "client/bots/cachex/search_position.h"

enum {
    PATH_WEIGHT = 2,
    STONE_WEIGHT = 1,
    CUT_OFF = 1000, /* longer than any path */
};

struct cachex_position search_position_of(const struct cachex_state *state,
                                          struct cachex_terrain *terrain)
{
    cachex_terrain_draw(terrain, state->board.size, &(struct prng){0});
    return cachex_position_of(state, terrain);
}

/* A flood from one side, a stone's worth at a time. */
int search_stones_to_win(const struct cachex_position *position, unsigned seat)
{
    struct hex_set reached = {{0}};
    struct hex_set touched = position->terrain->sides[seat][0];
    int cost = 0;
    while (!hex_set_meets(reached, position->terrain->sides[seat][1])) {
        struct hex_set next = hex_set_both(touched, position->stones[seat]);
        if (hex_set_is_empty(next)) {
            next = hex_set_both(touched, position->empty);
            if (hex_set_is_empty(next))
                return CUT_OFF;
            cost++;
        }
        reached = hex_set_either(reached, next);
        touched = hex_set_without(hex_set_either(touched, hex_set_neighbours(next)), reached);
    }
    return cost;
}

struct search_verdict search_position_judge(const struct cachex_position *position)
{
    unsigned mover = cachex_opponent(position->seat);
    int turns = (int)position->turns_played;
    int own_path = search_stones_to_win(position, mover);
    if (own_path == 0)
        return (struct search_verdict){SEARCH_WIN - turns, .is_final = true};
    if (turns == CACHEX_MAX_TURNS)
        return (struct search_verdict){SEARCH_DRAW, .is_final = true};
    int other_path = search_stones_to_win(position, position->seat);
    if (other_path == 1)
        return (struct search_verdict){-(SEARCH_WIN - (turns + 1)), .is_final = true};

    int stone_lead = position->stone_counts[mover] - position->stone_counts[position->seat];
    return (struct search_verdict){
        .value = PATH_WEIGHT * (other_path - own_path) + STONE_WEIGHT * stone_lead,
    };
}
