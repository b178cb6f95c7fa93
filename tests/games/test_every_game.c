/* What all games promise, checked on seeded random games under each game's settings.jsonl. */
#include "common/games/follow.h"
#include "common/games/registry.h"
#include "tests/support/playout.h"

#include <stdlib.h>

enum {
    SEEDS = 24,
    TURNS_PER_FORFEIT = 40, /* in every second game */
};

/* A game in `playout`, and a second state that knows only what the protocol tells. */
struct run {
    char label[128];
    struct prng prng;
    bool has_forfeits;
    size_t state_size;
    void *follower;
    void *before;
    json_t *odd_actions;
};

static void follow(struct run *run, const char *event_text)
{
    json_t *event = parse_json(event_text);
    struct error err;
    cr_assert(game_follow_event(playout.game, run->follower, event, &err), "%s: %s", run->label,
              err.text);
    if (json_object_get(event, "action")) {
        struct buffer words = {0};
        playout.game->describe_event(event, &words);
        cr_assert_gt(words.length, 0, "%s", run->label);
        buffer_free(&words);
    }
    json_decref(event);
}

static void follow_forfeit(struct run *run, unsigned turn, unsigned seat)
{
    char *event = alloc_printf("{'turn':%u,'seat':%u,'forfeit':'time'}", turn, seat);
    follow(run, event);
    free(event);
}

static void follow_setup(struct run *run)
{
    struct buffer text = {0};
    game_write_setup(playout.game, playout.state, &text);
    json_t *setup = parse_json(buffer_text(&text));
    struct error err;
    if (playout.game->read_setup)
        cr_assert(playout.game->read_setup(run->follower, setup, &err), "%s: %s", run->label,
                  err.text);
    json_decref(setup);
    buffer_free(&text);
}

static void follow_roll(struct run *run)
{
    json_t *shown = parse_json(playout_state());
    struct error err;
    cr_assert(game_follow_roll(playout.game, run->follower, shown, &err), "%s: %s", run->label,
              err.text);
    json_decref(shown);
}

static void check_follower(const struct run *run)
{
    cr_assert(memcmp(run->follower, playout.state, run->state_size) == 0,
              "%s: the follower differs after turn %u", run->label,
              game_progress(playout.state)->turns_played);
}

static size_t times_listed(game_move move, const game_move *moves, size_t count)
{
    size_t times = 0;
    for (size_t i = 0; i < count; i++)
        times += moves[i] == move;
    return times;
}

/* Every legal action reads back as its move, and nothing is accepted that is not legal. */
static void check_actions(const struct run *run)
{
    game_move moves[GAME_MAX_MOVES];
    size_t count = playout.game->rules->legal_moves(playout.state, moves);
    json_t *legal = parse_json(playout_legal());
    cr_assert_eq(json_array_size(legal), count, "%s", run->label);
    game_move move;
    struct error err;
    for (size_t i = 0; i < count; i++) {
        cr_assert(
            playout.game->rules->read_action(playout.state, json_array_get(legal, i), &move, &err),
            "%s: %s", run->label, err.text);
        cr_assert_eq(move, moves[i], "%s", run->label);
    }
    for (size_t i = 0; i < json_array_size(run->odd_actions); i++) {
        if (playout.game->rules->read_action(playout.state, json_array_get(run->odd_actions, i),
                                             &move, &err))
            cr_assert_eq(times_listed(move, moves, count), 1, "%s", run->label);
        else
            cr_assert_eq(err.code, ERROR_INPUT, "%s", run->label);
    }
    json_decref(legal);
}

/* The optional shortcuts say what the long ways say. */
static void check_shortcuts(const struct run *run)
{
    const struct game *game = playout.game;
    game_move moves[GAME_MAX_MOVES];
    size_t count = game->rules->legal_moves(playout.state, moves);
    bool agrees = true;
    for (size_t i = 0; game->rules->is_legal && i < count; i++) {
        const game_move nearby[] = {moves[i] - 1, moves[i], moves[i] + 1, ~moves[i]};
        for (size_t j = 0; j < COUNT_OF(nearby); j++)
            agrees &= game->rules->is_legal(playout.state, nearby[j]) ==
                      (times_listed(nearby[j], moves, count) > 0);
    }
    cr_assert(agrees, "%s: is_legal differs from legal_moves", run->label);

    const char *bytes = playout.state;
    size_t unused_from =
        game->rules->bytes_in_use ? game->rules->bytes_in_use(bytes) : run->state_size;
    while (unused_from < run->state_size && bytes[unused_from] == 0)
        unused_from++;
    cr_assert_eq(unused_from, run->state_size, "%s: it wrote past bytes_in_use", run->label);
}

/* A search plays on a copy, without events. That must come to the same, and spare the original. */
static void check_copy(struct run *run)
{
    memcpy(run->before, playout.state, run->state_size);
    struct prng same_luck = run->prng;
    game_move moves[GAME_MAX_MOVES];
    size_t count = playout.game->rules->legal_moves(run->before, moves);
    if (count == 0)
        game_skip(playout.game, run->before, NULL);
    else
        game_play(playout.game, run->before, moves[prng_below(&same_luck, (uint32_t)count)],
                  &same_luck.chance, NULL);
    follow(run, playout_random_turn(&run->prng));
    cr_assert(memcmp(run->before, playout.state, run->state_size) == 0, "%s", run->label);
}

static void check_turn(struct run *run)
{
    const struct progress *progress = game_progress(playout.state);
    cr_assert_not(game_has_forfeited(playout.state, progress->seat), "%s", run->label);
    game_roll(playout.game, playout.state, &run->prng.chance);
    bool forfeits = run->has_forfeits && prng_below(&run->prng, TURNS_PER_FORFEIT) == 0;
    /* A client sees the roll of its own turns at once, and the others' only in their events. */
    if (forfeits || progress->seat == 0)
        follow_roll(run);

    if (forfeits) {
        follow_forfeit(run, progress->turns_played + 1, progress->seat);
        game_forfeit(playout.game, playout.state);
    } else {
        check_actions(run);
        check_shortcuts(run);
        check_copy(run);
    }
    check_follower(run);
}

static void maybe_withdraw(struct run *run)
{
    const struct progress *progress = game_progress(playout.state);
    unsigned seat = prng_below(&run->prng, progress->players);
    if (!run->has_forfeits || prng_below(&run->prng, 4) || game_has_forfeited(playout.state, seat))
        return;
    game_withdraw(playout.game, playout.state, UINT32_C(1) << seat);
    follow_forfeit(run, progress->turns_played, seat);
    check_follower(run);
}

static void check_random_game(const struct game *game, const json_t *settings, size_t line,
                              unsigned seed)
{
    playout_start_from_json(game, settings);
    struct run run = {
        .prng = prng_seeded(seed),
        .has_forfeits = seed % 2,
        .state_size = game->state_size(&playout.settings),
        .follower = game_new_state(game, &playout.settings),
        .before = game_new_state(game, &playout.settings),
        .odd_actions = parse_json("[null,true,'',{},[],[[]],[null],0,1,2,-1,0.0,1e300,[5],[6,7],"
                                  "9223372036854775807,[-9223372036854775808],['STEAL'],"
                                  "['PLACE',1,1],['PLACE',9223372036854775807,0]]"),
    };
    snprintf(run.label, sizeof run.label, "%s, settings %zu, seed %u", game->name, line, seed);
    game_draw_setup(game, playout.state, &run.prng.chance);
    follow_setup(&run);

    maybe_withdraw(&run);
    while (!game_is_over(playout.state)) {
        cr_assert_lt(game_progress(playout.state)->turns_played,
                     game_most_turns(game, &playout.settings), "%s does not end", run.label);
        check_turn(&run);
    }
    maybe_withdraw(&run);
    cr_assert_str_not_empty(playout_ending(), "%s", run.label);
    json_decref(parse_json(playout_state()));

    json_decref(run.odd_actions);
    free(run.follower);
    free(run.before);
}

Test(every_game, random_play_keeps_the_contract_and_can_be_followed)
{
    for (const struct game *const *game = all_games; *game; game++) {
        json_t *all_settings = read_json_lines((*game)->name, "settings.jsonl");
        for (size_t i = 0; i < json_array_size(all_settings); i++) {
            for (unsigned seed = 1; seed <= SEEDS; seed++)
                check_random_game(*game, json_array_get(all_settings, i), i + 1, seed);
        }
        json_decref(all_settings);
    }
}

static void assert_not_followed(const struct game *game, const char *text)
{
    playout_start(game, "{}");
    json_t *event = parse_json(text);
    struct error err;
    cr_assert_not(game_follow_event(game, playout.state, event, &err), "%s followed %s", game->name,
                  text);
    json_decref(event);
}

Test(every_game, an_event_that_cannot_have_happened_is_not_followed)
{
    static const char *const events[] = {
        "{}",
        "{'turn':1,'seat':0}",
        "{'turn':1,'seat':99,'action':0}",
        "{'turn':1,'seat':1,'forfeit':'time'}",
        "{'turn':1,'seat':0,'action':{}}",
        "{'turn':1,'seat':0,'action':null,'roll':1,'dice':[1,2,3,4]}",
    };
    for (const struct game *const *game = all_games; *game; game++) {
        for (size_t i = 0; i < COUNT_OF(events); i++)
            assert_not_followed(*game, events[i]);
        if ((*game)->rules->roll)
            assert_not_followed(*game, "{'turn':1,'seat':0,'action':0,'roll':7,'dice':[1,2,3,7]}");
    }
}

Test(every_game, a_state_is_small_at_the_default_settings)
{
    for (const struct game *const *game = all_games; *game; game++) {
        struct settings settings = settings_default(*game);
        cr_assert_leq((*game)->state_size(&settings), 8192, "%s", (*game)->name);
    }
}

Test(every_game, the_registry_finds_it_by_name)
{
    struct error err;
    for (const struct game *const *game = all_games; *game; game++)
        cr_assert_eq(game_find((*game)->name, &err), *game);
    cr_assert_null(game_find("chess", &err));
    assert_contains(err.text, all_games[0]->name);
}
