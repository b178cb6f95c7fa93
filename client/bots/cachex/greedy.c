/*
 * A fixed yardstick: it plays the move after which the opponent's shortest path to a win is longest
 * compared with its own. Ties go by its seed.
 */
#include "client/bots/cachex/bots.h"
#include "client/bots/cachex/search_position.h"
#include "client/bots/merit.h"

static struct merit lead_after(const void *position, game_move move)
{
    struct cachex_position next = *(const struct cachex_position *)position;
    unsigned seat = next.seat;
    cachex_position_play(&next, move);
    return (struct merit){
        {search_stones_to_win(&next, next.seat) - search_stones_to_win(&next, seat)}};
}

static game_move choose(const struct strategy_turn *turn)
{
    struct cachex_terrain terrain;
    struct cachex_position position = search_position_of(turn->state, &terrain);
    struct strategy_turn on_position = *turn;
    on_position.state = &position;
    return merit_choose(&on_position, lead_after, turn->prng);
}

const struct strategy cachex_greedy = {.game = &cachex_game, .name = "greedy", .choose = choose};
