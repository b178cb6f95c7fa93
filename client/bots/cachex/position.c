#include "client/bots/cachex/position.h"

#include <stdlib.h>

enum {
    CENTRE_MERIT = 20, /* where a stone is worth 100 */
    OWN_SIDE_MERIT = 10,
    OTHER_SIDE_MERIT = 10,
    LUCK = 8,
};

static bool is_on_side(unsigned hex, unsigned seat, unsigned size)
{
    unsigned depth = cachex_depth(hex, seat);
    return depth == 0 || depth == size - 1;
}

unsigned cachex_distance_from_centre(unsigned hex, unsigned size)
{
    int r = 2 * (int)cachex_r(hex) - ((int)size - 1);
    int q = 2 * (int)cachex_q(hex) - ((int)size - 1);
    return (unsigned)(abs(r) + abs(q) + abs(r + q)) / 2;
}

/* The centre reaches furthest, but a stone on a side lies in fewer diamonds that could take it. */
static int merit_of(unsigned hex, unsigned seat, unsigned size)
{
    int span = (int)size - 1;
    int half_steps_out = (int)cachex_distance_from_centre(hex, size);
    return CENTRE_MERIT * (span - half_steps_out) / span +
           OWN_SIDE_MERIT * is_on_side(hex, seat, size) +
           OTHER_SIDE_MERIT * is_on_side(hex, cachex_opponent(seat), size);
}

static void draw_hex(struct cachex_terrain *terrain, unsigned hex, unsigned size, struct prng *prng)
{
    hex_set_toggle(&terrain->hexes, hex);
    for (unsigned seat = 0; seat < 2; seat++) {
        int luck = (int)prng_below(prng, LUCK);
        terrain->merits[seat][hex] = (int16_t)(merit_of(hex, seat, size) + luck);
        terrain->keys[seat][hex] = prng_next(prng);
        if (is_on_side(hex, seat, size))
            hex_set_toggle(&terrain->sides[seat][cachex_depth(hex, seat) > 0], hex);
    }
}

void cachex_terrain_draw(struct cachex_terrain *terrain, unsigned size, struct prng *prng)
{
    *terrain = (struct cachex_terrain){0};
    for (unsigned r = 0; r < size; r++) {
        for (unsigned q = 0; q < size; q++)
            draw_hex(terrain, cachex_hex(r, q), size, prng);
    }
}

static void toggle_stone(struct cachex_position *position, unsigned hex, unsigned seat, int change)
{
    hex_set_toggle(&position->stones[seat], hex);
    hex_set_toggle(&position->empty, hex);
    position->key ^= position->terrain->keys[seat][hex];
    position->stone_counts[seat] += change;
    position->merits[seat] += change * position->terrain->merits[seat][hex];
}

struct cachex_position cachex_position_of(const struct cachex_state *state,
                                          const struct cachex_terrain *terrain)
{
    struct cachex_position position = {
        .terrain = terrain,
        .empty = terrain->hexes,
        .turns_played = state->progress.turns_played,
        .seat = state->progress.seat,
        .last_hex = state->last_hex,
        .board = state->board,
    };
    struct hex_set hexes = terrain->hexes;
    for (unsigned hex; (hex = hex_set_take(&hexes));) {
        if (state->board.hexes[hex] != CACHEX_EMPTY)
            toggle_stone(&position, hex, state->board.hexes[hex], +1);
    }
    return position;
}

void cachex_position_play(struct cachex_position *position, game_move move)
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

void cachex_position_pass(struct cachex_position *position)
{
    position->last_hex = 0;
    position->seat = cachex_opponent(position->seat);
    position->turns_played++;
}
