/*
 * The strongest Chutes house bot. It works out what each cell of the board is worth (expert_table),
 * weighs treasure against the race (expert_stakes), and looks a few turns ahead (expert_search).
 * This file shares out its time. docs/experts/chutes.md has the whole story.
 */
#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/expert_search.h"
#include "client/bots/chutes/outlook.h"

#include <stdlib.h>

enum {
    OPTION_NODES = 0,
    /* Granted once whatever the pace: it settles a usual board, in less than a millisecond. */
    OPENING_NODES = 20000,
    /* Turns to spread the spare time over. Nothing else is of use until the table has settled. */
    SETTLING_TURNS = 10,
    LATER_TURNS = 200,
    /* What merely following the game costs, should it last to the round limit. */
    RESERVE_US_PER_ROUND = 40,
    RESERVE_US_PER_TURN = 10,
    UNLIMITED_MS = 50,
    MEMORY_PARTS = 4, /* the table may have one part of the budget */
};

static void *begin(void)
{
    return alloc_zeroed(1, sizeof(struct chutes_table));
}

static void end(void *memory)
{
    chutes_table_free(memory);
    free(memory);
}

static struct pace pace_of(const struct strategy_turn *turn, const struct chutes_table *table)
{
    const struct chutes_state *state = turn->state;
    int64_t rounds_left = (int64_t)state->max_rounds - state->progress.round + 1;
    int64_t round_us = RESERVE_US_PER_ROUND + RESERVE_US_PER_TURN * state->progress.players;
    struct pace_request request = {
        .nodes = turn->options[OPTION_NODES],
        .turns_left = chutes_table_is_settled(table) ? LATER_TURNS : SETTLING_TURNS,
        .reserve_us = rounds_left * round_us,
        .unlimited_ms = UNLIMITED_MS,
    };
    return pace_begin(turn, request);
}

static bool table_fits(const struct strategy_turn *turn)
{
    int64_t table_kb = (int64_t)(chutes_table_bytes(turn->state) / 1024);
    return turn->memory_kb == NO_LIMIT || table_kb <= turn->memory_kb / MEMORY_PARTS;
}

static bool find_winning_move(const struct strategy_turn *turn, game_move *winner)
{
    for (size_t i = 0; i < turn->legal_count; i++) {
        *winner = turn->legal[i];
        if (outlook_of(turn->state, *winner).finishes && outlook_finish_wins(turn->state))
            return true;
    }
    return false;
}

static game_move choose(const struct strategy_turn *turn)
{
    game_move winner;
    if (turn->legal_count == 1)
        return turn->legal[0];
    if (find_winning_move(turn, &winner))
        return winner;
    if (!table_fits(turn))
        return chutes_treasure.choose(turn);

    struct chutes_table *table = turn->memory;
    struct chutes_effort effort = {.pace = pace_of(turn, table)};
    if (!table->prospects) {
        chutes_table_init(table, turn->state);
        effort.next_reading = OPENING_NODES;
    }
    chutes_table_update(table, turn->state, &effort);
    return table->sweeps > 0 ? chutes_search(turn, table, &effort) : chutes_treasure.choose(turn);
}

const struct strategy chutes_expert = {
    .game = &chutes_game, .name = "expert", .choose = choose, .begin = begin, .end = end};
