#include "client/bots/chutes/bots.h"
#include "client/bots/chutes/expert_table.h"
#include "tests/client/bots/fingerprint.h"
#include "tests/client/bots/positions.h"
#include "tests/support/playout.h"

enum {
    AMPLE_NODES = 1000000,
};

struct limits {
    int64_t nodes;
    int64_t cpu_left_ms;
    int64_t memory_kb;
};

static game_move choice_within(struct limits limits, void *memory)
{
    game_move legal[GAME_MAX_MOVES];
    struct strategy_turn turn = playout_strategy_turn(legal);
    turn.options = &limits.nodes;
    turn.cpu_left_ms = limits.cpu_left_ms;
    turn.wall_left_ms = NO_LIMIT;
    turn.memory_kb = limits.memory_kb;
    turn.memory = memory;
    return chutes_expert.choose(&turn);
}

static game_move choice_with_memory(int64_t memory_kb)
{
    void *memory = chutes_expert.begin();
    game_move move = choice_within((struct limits){AMPLE_NODES, NO_LIMIT, memory_kb}, memory);
    chutes_expert.end(memory);
    return move;
}

static game_move choice(void)
{
    return choice_with_memory(NO_LIMIT);
}

static void update(struct chutes_table *table, int64_t nodes)
{
    struct chutes_effort effort = {.pace.nodes = nodes};
    chutes_table_update(table, playout.state, &effort);
}

Test(chutes_expert, finishes_only_to_win)
{
    struct chutes_state *state = set_tokens(POT - ROLL, LAST - ROLL, 0);
    state->treasure[1] = 21;
    cr_assert_eq(choice(), 1);
    state->treasure[1] = 23;
    cr_assert_neq(choice(), 1);
}

Test(chutes_expert, collects_or_races_by_what_finishing_is_worth)
{
    struct chutes_state *state = set_tokens(POT - ROLL, 400, 0);
    state->finish_value = 0;
    cr_assert_eq(choice(), 0);
    state->finish_value = (int64_t)1000 * GAME_SCORE_UNIT;
    cr_assert_eq(choice(), 1);
}

Test(chutes_expert, plays_as_treasure_when_its_table_would_not_fit)
{
    set_tokens(POT - ROLL, 400, 0)->finish_value = (int64_t)1000 * GAME_SCORE_UNIT;
    cr_assert_eq(choice_with_memory(16), 0);
}

Test(chutes_expert, ends_a_game_that_its_clock_cannot_last)
{
    set_tokens(POT - ROLL, LAST - ROLL, 0)->treasure[1] = 100;
    void *memory = chutes_expert.begin();
    cr_assert_neq(choice_within((struct limits){-1, 500, NO_LIMIT}, memory), 1);
    cr_assert_eq(choice_within((struct limits){-1, 200, NO_LIMIT}, memory), 1);
    cr_assert_neq(choice_within((struct limits){AMPLE_NODES, 200, NO_LIMIT}, memory), 1);
    chutes_expert.end(memory);
}

Test(chutes_table, prefers_cells_before_pots_and_shortcuts)
{
    struct chutes_table table;
    chutes_table_init(&table, set_tokens(0, 0, 0));
    update(&table, AMPLE_NODES);
    cr_assert(chutes_table_is_settled(&table));
    cr_assert_gt(table.prospects[POT - 1].pieces, table.prospects[POT].pieces);
    cr_assert_gt(table.prospects[JSTACK - 1].finish, table.prospects[JSTACK + 1].finish);
    cr_assert_gt(table.prospects[400].finish, table.prospects[300].finish);
    chutes_table_free(&table);
}

Test(chutes_table, carries_a_sweep_over_from_turn_to_turn)
{
    struct chutes_table table;
    chutes_table_init(&table, set_tokens(0, 0, 0));
    update(&table, 2000);
    cr_assert_eq(table.sweeps, 0);
    update(&table, 2000);
    cr_assert_eq(table.sweeps, 1);
    chutes_table_free(&table);
}

Test(chutes_table, follows_the_queues)
{
    struct chutes_state *state = set_tokens(0, 0, 0);
    struct chutes_table table;
    chutes_table_init(&table, state);
    state->tokens[RIVAL] = (struct chutes_token){.cell = HOLD_Q, .key = 1};
    state->tokens[RIVAL + 1] = (struct chutes_token){.cell = PRIORITY_HOLD, .key = 3};
    update(&table, 0);
    cr_assert(chutes_table_must_queue(&table, HOLD_Q, 6));
    cr_assert(chutes_table_must_queue(&table, PRIORITY_HOLD, 3));
    cr_assert_not(chutes_table_must_queue(&table, PRIORITY_HOLD, 4));

    state->tokens[RIVAL] = (struct chutes_token){.cell = 0};
    update(&table, 0);
    cr_assert_not(chutes_table_must_queue(&table, HOLD_Q, 6));
    chutes_table_free(&table);
}

/* Experts in all seats, with this clock. */
static uint64_t fingerprint(const char *settings, int64_t nodes, int64_t cpu_ms)
{
    playout_start(&chutes_game, settings);
    struct local_game *local = local_game_new(&chutes_game, &playout.settings, "expert");
    for (unsigned seat = 0; seat < game_progress(local->state)->players; seat++) {
        local_game_seat(local, seat, &chutes_expert, &nodes);
        local->seats[seat].turn.cpu_left_ms = cpu_ms;
    }
    return fingerprint_game(local);
}

Test(chutes_expert, with_fixed_work_ignores_the_clock)
{
    cr_assert_eq(fingerprint("{}", 500, NO_LIMIT), fingerprint("{}", 500, 1));
    cr_assert_neq(fingerprint("{}", 0, NO_LIMIT), fingerprint("{}", AMPLE_NODES, NO_LIMIT));
}

Test(chutes_expert, plays_at_the_limits_of_the_settings)
{
    const char *const extremes[] = {
        "{'board':[2,1,1]}",
        "{'board':[100,100,25],'max_rounds':6}",
        "{'board':[100,100,25],'die':1000,'max_rounds':3}",
        "{'players':32,'tokens':32,'max_rounds':3}",
        "{'die':2,'max_rounds':2000}",
        "{'die':1000,'tokens':32,'max_rounds':30}",
        "{'tokens':1,'max_rounds':200}",
        "{'values':[0,0],'max_rounds':200}",
        "{'Hold':[60,-1000000,1000000],'max_rounds':200}",
    };
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        fingerprint(extremes[i], 400000, NO_LIMIT);
        fingerprint(extremes[i], -1, 0);
    }
}
