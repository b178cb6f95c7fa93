#include "client/bots/cachex/bots.h"
#include "client/bots/chutes/bots.h"
#include "client/bots/goats/bots.h"
#include "common/games/cachex/cachex.h"
#include "common/games/chutes/chutes.h"
#include "common/games/goats/goats.h"
#include "tests/support/playout.h"

enum {
    SEEDS = 40,
};

static game_move choose(const struct strategy *strategy, uint64_t seed)
{
    struct prng prng = prng_seeded(seed);
    game_move legal[GAME_MAX_MOVES];
    struct strategy_turn turn = playout_strategy_turn(legal);
    turn.prng = &prng;
    return strategy->choose(&turn);
}

static void assert_choice(const struct strategy *strategy, const char *action)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        assert_json(playout_action(choose(strategy, seed)), action);
}

/* A size 4 board, row after row, in the middle of a game. */
static void set_cachex(const char *rows, unsigned seat)
{
    playout_start(&cachex_game, "{'size':4}");
    struct cachex_state *state = playout.state;
    state->progress.turns_played = 10 + seat;
    state->progress.seat = (uint8_t)seat;
    for (unsigned r = 0; r < 4; r++) {
        for (unsigned q = 0; q < 4; q++) {
            char letter = rows[r * 5 + q];
            if (letter != '.')
                state->board.hexes[cachex_hex(r, q)] = letter == 'r' ? CACHEX_RED : CACHEX_BLUE;
        }
    }
}

Test(greedy, cachex_takes_a_win)
{
    set_cachex("r... r... rbbb ....", CACHEX_RED);
    assert_choice(&cachex_greedy, "['PLACE',3,0]");
    set_cachex("r... r... rbbb ....", CACHEX_BLUE);
    assert_choice(&cachex_greedy, "['PLACE',3,0]");
}

Test(greedy, cachex_lengthens_the_opponents_path)
{
    set_cachex("r... r... r... ....", CACHEX_BLUE);
    assert_choice(&cachex_greedy, "['PLACE',3,0]");
}

Test(greedy, cachex_counts_captures)
{
    set_cachex(".... .... .bb. rr..", CACHEX_RED);
    assert_choice(&cachex_greedy, "['PLACE',1,2]");
}

Test(greedy, cachex_breaks_ties_by_its_seed)
{
    playout_start(&cachex_game, "{}");
    bool varies = false;
    for (uint64_t seed = 1; seed < SEEDS; seed++) {
        game_move move = choose(&cachex_greedy, seed);
        cr_assert_eq(choose(&cachex_greedy, seed), move);
        varies = varies || move != choose(&cachex_greedy, 0);
    }
    cr_assert(varies);
}

static struct goats_state *roll_goats(const char *faces)
{
    playout_start(&goats_game, "{}");
    playout_roll(faces);
    return playout.state;
}

Test(greedy, goats_takes_the_highest_score_bonus_included)
{
    struct goats_state *state = roll_goats("2 2 3 6");
    state->players[0].steps[0] = 3;
    state->players[0].steps[5] = 1;
    assert_choice(&goats_greedy, "[10]");
    memset(&state->players[0].tokens[1], 1, GOATS_MOUNTAINS - 1);
    assert_choice(&goats_greedy, "[5,8]");
}

Test(greedy, goats_then_takes_the_largest_sum_on_piles_with_tokens_then_the_first)
{
    struct goats_state *state = roll_goats("2 3 4 6");
    assert_choice(&goats_greedy, "[5,10]");
    state->piles[5] = 0;
    assert_choice(&goats_greedy, "[6,9]");
    memset(state->piles, 0, sizeof state->piles);
    assert_choice(&goats_greedy, "[]");
}

static struct chutes_token *roll_chutes(const char *settings)
{
    playout_start(&chutes_game, settings);
    playout_setup("{'tiles':[{'cell':12,'tile':'treasurePotA'},{'cell':22,'tile':'JStack',"
                  "'factor':1},{'cell':50,'tile':'Hold','factor':5}]}");
    playout_roll("2");
    return ((struct chutes_state *)playout.state)->tokens;
}

Test(greedy, chutes_takes_the_most_points_at_once)
{
    struct chutes_token *tokens = roll_chutes("{}");
    tokens[1].cell = 10;
    tokens[2].cell = 400;
    assert_choice(&chutes_greedy, "1");
    tokens[2].cell = 497;
    assert_choice(&chutes_greedy, "2");

    tokens = roll_chutes("{'values':[7,1.5]}");
    tokens[1].cell = 10;
    tokens[2].cell = 497;
    assert_choice(&chutes_greedy, "1");
}

Test(greedy, chutes_then_takes_the_furthest_cell_then_the_first)
{
    struct chutes_token *tokens = roll_chutes("{}");
    assert_choice(&chutes_greedy, "0");
    tokens[1] = (struct chutes_token){.cell = 50, .key = 2};
    tokens[2].cell = 48;
    assert_choice(&chutes_greedy, "1");
    tokens[2].cell = 49;
    assert_choice(&chutes_greedy, "2");
    tokens[0].cell = 20;
    assert_choice(&chutes_greedy, "0");
}
