#include "client/bots/cachex/search_position.h"

enum {
    PATH_WEIGHT = 2,
    STONE_WEIGHT = 1,
    CUT_OFF = 1000, /* longer than any path */
};

static void toggle_stone(struct search_position *position, unsigned hex, unsigned seat, int change)
{
    hex_set_toggle(&position->stones[seat], hex);
    hex_set_toggle(&position->empty, hex);
    position->stone_counts[seat] += change;
}

struct search_position search_position_of(const struct cachex_state *state)
{
    struct search_position position = {
        .board = state->board,
        .turns_played = state->progress.turns_played,
        .seat = state->progress.seat,
        .last_hex = state->last_hex,
    };
    unsigned size = state->board.size;
    for (unsigned i = 0; i < size; i++) {
        hex_set_toggle(&position.sides[CACHEX_RED][0], cachex_hex(0, i));
        hex_set_toggle(&position.sides[CACHEX_RED][1], cachex_hex(size - 1, i));
        hex_set_toggle(&position.sides[CACHEX_BLUE][0], cachex_hex(i, 0));
        hex_set_toggle(&position.sides[CACHEX_BLUE][1], cachex_hex(i, size - 1));
        for (unsigned hex = cachex_hex(i, 0); hex < cachex_hex(i, size); hex++) {
            hex_set_toggle(&position.empty, hex);
            if (state->board.hexes[hex] != CACHEX_EMPTY)
                toggle_stone(&position, hex, state->board.hexes[hex], +1);
        }
    }
    return position;
}

void search_position_play(struct search_position *position, game_move move)
{
    unsigned opponent = cachex_opponent(position->seat);
    if (move == CACHEX_STEAL) {
        cachex_board_steal(&position->board, position->last_hex);
        toggle_stone(position, position->last_hex, opponent, -1);
        position->last_hex = cachex_mirror(position->last_hex);
    } else {
        struct cachex_captures captures =
            cachex_board_place(&position->board, move, position->seat);
        for (unsigned i = 0; i < captures.count; i++)
            toggle_stone(position, captures.hexes[i], opponent, -1);
        position->last_hex = move;
    }
    toggle_stone(position, position->last_hex, position->seat, +1);
    position->seat = opponent;
    position->turns_played++;
}

/* The fewest stones that the seat must add: a flood from one side, a stone's worth at a time. */
static int stones_to_win(const struct search_position *position, unsigned seat)
{
    struct hex_set reached = {{0}};
    struct hex_set touched = position->sides[seat][0];
    int cost = 0;
    while (hex_set_is_empty(hex_set_both(reached, position->sides[seat][1]))) {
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

struct search_verdict search_position_judge(const struct search_position *position)
{
    unsigned mover = cachex_opponent(position->seat);
    int turns = (int)position->turns_played;
    int own_path = stones_to_win(position, mover);
    if (own_path == 0)
        return (struct search_verdict){SEARCH_WIN - turns, .is_final = true};
    if (turns == CACHEX_MAX_TURNS)
        return (struct search_verdict){SEARCH_DRAW, .is_final = true};
    int other_path = stones_to_win(position, position->seat);
    if (other_path == 1)
        return (struct search_verdict){-(SEARCH_WIN - (turns + 1)), .is_final = true};

    int stone_lead = position->stone_counts[mover] - position->stone_counts[position->seat];
    return (struct search_verdict){
        .value = PATH_WEIGHT * (other_path - own_path) + STONE_WEIGHT * stone_lead,
    };
}
