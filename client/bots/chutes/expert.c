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
    OPENING_NODES = 32000,
    /* Turns to spread the spare time over. Nothing else is of use until the table has settled. */
    SETTLING_TURNS = 10,
    LATER_TURNS = 200,
    /* What merely following the game costs, should it last to the round limit. */
    RESERVE_US_PER_ROUND = 40,
    RESERVE_US_PER_TURN = 10,
    US_PER_MS = 1000,
    UNLIMITED_MS = 50,
    MEMORY_PARTS = 4, /* the table may have one part of the budget */
};

struct expert {
    struct chutes_table table; /* zeroed until it is first needed */
    int64_t first_cpu_left_ms; /* 0 before the first turn */
};

static void *begin(void)
{
    return alloc_zeroed(1, sizeof(struct expert));
}

static void end(void *memory)
{
    struct expert *expert = memory;
    chutes_table_free(&expert->table);
    free(expert);
}

static int64_t reserve_us(const struct chutes_state *state)
{
    int64_t rounds_left = (int64_t)state->max_rounds - state->progress.round + 1;
    return rounds_left * (RESERVE_US_PER_ROUND + RESERVE_US_PER_TURN * state->progress.players);
}

static bool clock_is_short(const struct strategy_turn *turn)
{
    return turn->options[OPTION_NODES] < 0 && turn->cpu_left_ms != NO_LIMIT &&
           turn->cpu_left_ms < reserve_us(turn->state) / US_PER_MS;
}

static struct pace pace_of(const struct strategy_turn *turn, const struct chutes_table *table)
{
    if (clock_is_short(turn)) /* even reading the time adds up over thousands of turns */
        return (struct pace){.nodes = 0};
    struct pace_request request = {
        .nodes = turn->options[OPTION_NODES],
        .turns_left = chutes_table_is_settled(table) ? LATER_TURNS : SETTLING_TURNS,
        .reserve_us = reserve_us(turn->state),
        .unlimited_ms = UNLIMITED_MS,
    };
    return pace_begin(turn, request);
}

/* Collecting makes a game long, and a short clock may not last it even without any thinking. */
static bool must_end_the_game(const struct strategy_turn *turn, const struct expert *expert)
{
    return clock_is_short(turn) && turn->cpu_left_ms < expert->first_cpu_left_ms / 2;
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

/* Without the memory or the time for a table, it plays as the best yardstick does. */
static game_move think(const struct strategy_turn *turn, struct chutes_table *table)
{
    if (!table_fits(turn))
        return chutes_treasure.choose(turn);
    struct chutes_effort effort = {.pace = pace_of(turn, table)};
    if (!table->prospects) {
        chutes_table_init(table, turn->state);
        effort.next_reading = OPENING_NODES;
    }
    chutes_table_update(table, turn->state, &effort);
    return table->sweeps > 0 ? chutes_search(turn, table, &effort) : chutes_treasure.choose(turn);
}

static game_move choose(const struct strategy_turn *turn)
{
    struct expert *expert = turn->memory;
    if (expert->first_cpu_left_ms == 0)
        expert->first_cpu_left_ms = turn->cpu_left_ms;

    game_move winner;
    if (turn->legal_count == 1)
        return turn->legal[0];
    if (find_winning_move(turn, &winner))
        return winner;
    if (must_end_the_game(turn, expert))
        return chutes_sprinter.choose(turn);
    return think(turn, &expert->table);
}

const struct strategy chutes_expert = {
    .game = &chutes_game, .name = "expert", .choose = choose, .begin = begin, .end = end};
