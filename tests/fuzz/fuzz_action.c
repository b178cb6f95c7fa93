/* An action, as JSON and as a person types it: exactly those in `legal` are accepted. */
#include "common/games/move_input.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static json_t *spelled(const struct game *game, game_move move)
{
    struct buffer text = {0};
    game->rules->write_action(move, &text);
    buffer_append_char(&text, '\n');
    json_t *json = require_json_line(&text);
    buffer_free(&text);
    return json;
}

/* Returns whether it was accepted. */
static bool check_action(const struct game *game, const void *state, const json_t *action)
{
    game_move read = 0;
    struct error err = {0};
    bool is_accepted = game->rules->read_action(state, action, &read, &err);
    if (!is_accepted)
        require_refusal(&err);

    game_move moves[GAME_MAX_MOVES];
    size_t count = game->rules->legal_moves(state, moves);
    bool is_legal = false;
    for (size_t i = 0; i < count; i++) {
        json_t *offered = spelled(game, moves[i]);
        if (json_equal(offered, action))
            REQUIRE(is_accepted && read == moves[i]);
        is_legal = is_legal || read == moves[i];
        json_decref(offered);
    }
    REQUIRE(!is_accepted || is_legal);
    return is_accepted;
}

static void check_typed(const struct game *game, const void *state, const char *text)
{
    json_t *action;
    struct error slip = {0};
    enum typed_kind kind = move_input_read(game, state, text, &action, &slip);
    REQUIRE((kind == TYPED_ACTION) == (action != NULL));
    if (kind == TYPED_ACTION)
        REQUIRE(check_action(game, state, action));
    if (kind == TYPED_SLIP)
        require_refusal(&slip);
    json_decref(action);
}

/* Input: the game, its settings, the turns before, the text. */
void fuzz_action(struct span input)
{
    const struct game *game = take_game(&input);
    struct settings settings = take_settings(&input, game);
    unsigned turns = take_byte(&input);
    struct prng prng = prng_seeded(turns);
    void *state = game_new_state(game, &settings);
    game_draw_setup(game, state, &prng.chance);
    play_at_random(game, state, turns % 48, &prng);

    char *text = text_of(input);
    json_t *action = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!game_is_over(state)) {
        check_typed(game, state, text);
        if (action)
            check_action(game, state, action);
    }
    json_decref(action);
    free(text);
    free(state);
}
