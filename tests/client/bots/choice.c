#include "tests/client/bots/choice.h"

#include "client/bots/registry.h"

enum {
    SEEDS = 8,
};

game_move choice_of(const char *name, uint64_t seed)
{
    const struct strategy *strategy = strategy_find(playout.game, name);
    cr_assert(strategy, "no strategy %s", name);
    struct prng prng = prng_seeded(seed);
    game_move legal[GAME_MAX_MOVES];
    struct strategy_turn turn = playout_strategy_turn(legal);
    turn.prng = &prng;
    return strategy->choose(&turn);
}

static void assert_choices(const char *name, const char *action, bool is_expected)
{
    json_t *parsed = parse_json(action);
    game_move move;
    struct error err;
    cr_assert(playout.game->rules->read_action(playout.state, parsed, &move, &err), "%s", err.text);
    json_decref(parsed);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        game_move chosen = choice_of(name, seed);
        cr_assert_eq(chosen == move, is_expected, "%s chose %s, but should %s %s", name,
                     playout_action(chosen), is_expected ? "choose" : "avoid", action);
    }
}

void assert_chooses(const char *name, const char *action)
{
    assert_choices(name, action, true);
}

void assert_avoids(const char *name, const char *action)
{
    assert_choices(name, action, false);
}
