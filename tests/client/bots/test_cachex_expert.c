#include "client/bots/cachex/bots.h"
#include "common/entry/house.h"
#include "common/games/cachex/cachex.h"
#include "tests/client/bots/fingerprint.h"
#include "tests/client/bots/positions.h"
#include "tests/support/playout.h"

enum {
    NODES = 3000,
    SEEDS = 4,
};

/* Pretends that the board after this move has stood so often already. */
static void repeat_board_after(struct cachex_state *state, game_move move, unsigned times)
{
    struct cachex_board before = state->board;
    uint8_t last_hex = state->last_hex;
    for (unsigned i = 0; i < times; i++) {
        cachex_game.rules->play(state, move, NULL, NULL);
        state->board = before;
    }
    state->last_hex = last_hex;
}

/* With no clock left: a search of `nodes`, or of next to nothing if that is below 0. */
static game_move choice_with(int64_t nodes, uint64_t seed)
{
    game_move legal[GAME_MAX_MOVES];
    struct prng prng = prng_seeded(seed);
    struct strategy_turn turn = {
        .state = playout.state,
        .legal = legal,
        .legal_count = cachex_game.rules->legal_moves(playout.state, legal),
        .prng = &prng,
        .options = (const int64_t[]){nodes, -1},
        .memory = cachex_expert.begin(),
    };
    game_move move = cachex_expert.choose(&turn);
    cachex_expert.end(turn.memory);
    return move;
}

static unsigned times_chosen(game_move move)
{
    unsigned times = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        times += choice_with(NODES, seed) == move;
    return times;
}

Test(cachex_expert, wins_and_defends_with_no_time_to_think)
{
    set_board("r.... r.... r.bb. rrr.. .bb..", CACHEX_RED);
    cr_assert_eq(choice_with(-1, 0), cachex_hex(4, 0));
    set_board("r... r... r... ....", CACHEX_BLUE);
    cr_assert_eq(choice_with(-1, 0), cachex_hex(3, 0));
}

Test(cachex_expert, captures_when_no_block_would_do)
{
    struct cachex_state *state = set_board("..r.. .brb. ..rr. ..r.. .....", CACHEX_BLUE);
    struct cachex_board board = state->board;
    cr_assert_gt(cachex_apply(state, choice_with(NODES, 0), &board).count, 0);
}

Test(cachex_expert, steals_a_strong_opening)
{
    playout_start(&cachex_game, "{}");
    playout_play("['PLACE',3,4]");
    cr_assert_eq(times_chosen(CACHEX_STEAL), SEEDS);
}

Test(cachex_expert, does_not_repeat_when_ahead)
{
    const char *rows = "....... ....... ...r... ..rr... ..r.... ....... .......";
    set_board(rows, CACHEX_RED);
    game_move favourite = choice_with(NODES, 0);
    for (unsigned times = 1; times < CACHEX_DRAWING_OCCURRENCES; times++) {
        repeat_board_after(set_board(rows, CACHEX_RED), favourite, times);
        cr_assert_eq(choice_with(NODES, 0) == favourite, times == 1, "after %u times", times);
    }
}

Test(cachex_expert, takes_the_seventh_occurrence_when_lost_but_not_the_sixth)
{
    const char *rows = "..r.. ..r.. ..r.. ..r.. .....";
    game_move corner = cachex_hex(0, 0);
    repeat_board_after(set_board(rows, CACHEX_BLUE), corner, CACHEX_DRAWING_OCCURRENCES - 1);
    cr_assert_eq(times_chosen(corner), SEEDS);
    repeat_board_after(set_board(rows, CACHEX_BLUE), corner, CACHEX_DRAWING_OCCURRENCES - 2);
    cr_assert_eq(times_chosen(corner), 0);
}

Test(cachex_expert, knows_that_a_win_on_the_last_turn_counts)
{
    /* Only these stones leave two ways to finish. */
    const char *rows = "..r.. ..r.. ..r.. ..... b....";
    set_board(rows, CACHEX_RED)->progress.turns_played = CACHEX_MAX_TURNS - 3;
    cr_assert_eq(times_chosen(cachex_hex(3, 2)) + times_chosen(cachex_hex(4, 1)), SEEDS);
    set_board("r... r... r... ....", CACHEX_BLUE)->progress.turns_played = CACHEX_MAX_TURNS - 2;
    cr_assert_eq(times_chosen(cachex_hex(3, 0)), SEEDS);
}

static uint64_t self_play(unsigned size, int64_t nodes, const char *seed)
{
    const int64_t options[] = {nodes, HOUSE_OPTION_UNSET};
    struct settings settings = {{[CACHEX_SETTING_SIZE] = size}};
    struct local_game *local = local_game_new(&cachex_game, &settings, seed);
    local_game_seat(local, CACHEX_RED, &cachex_expert, options);
    local_game_seat(local, CACHEX_BLUE, &cachex_expert, options);
    return fingerprint_game(local);
}

Test(cachex_expert, plays_legally_at_every_size)
{
    for (unsigned size = CACHEX_MIN_SIZE; size <= CACHEX_MAX_SIZE; size++)
        self_play(size, 1, "sizes");
}

Test(cachex_expert, repeats_from_its_seed_and_differs_with_it)
{
    uint64_t first = self_play(7, 1000, "one");
    cr_assert_eq(self_play(7, 1000, "one"), first);
    cr_assert_neq(self_play(7, 1000, "two"), first);
}
