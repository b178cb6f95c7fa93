#include "tests/fuzz/fuzz.h"

#include "common/games/registry.h"

#include <stdlib.h>

enum {
    SMALL_STATE_BYTES = 1 << 16,
    PLAYOUT_TURNS = 12,
};

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

unsigned take_byte(struct span *input)
{
    if (input->length == 0)
        return 0;
    input->length--;
    return (unsigned char)*input->bytes++;
}

const struct game *take_game(struct span *input)
{
    unsigned count = 1;
    while (all_games[count])
        count++;
    return all_games[take_byte(input) % count];
}

static void set_if_known(const struct game *game, json_t *settings, const char *name, json_t *value)
{
    if (settings_find(game, name))
        json_object_set(settings, name, value);
    json_decref(value);
}

struct settings take_settings(struct span *input, const struct game *game)
{
    unsigned choice = take_byte(input);
    json_t *json = json_object();
    set_if_known(game, json, "size", json_integer(3 + choice % 4));
    set_if_known(game, json, "players", json_integer(2 + choice % 3));
    set_if_known(game, json, "max_rounds", json_integer(1 + choice / 8));
    set_if_known(game, json, "tokens", json_integer(1 + choice / 4 % 2));
    set_if_known(game, json, "board", json_pack("[iii]", 4, 4, 2));
    set_if_known(game, json, "rules", json_string("published"));
    if (choice % 8 < 4)
        json_object_del(json, "rules");
    struct settings settings;
    struct error err;
    REQUIRE(settings_from_json(game, json, &settings, &err));
    json_decref(json);
    return settings;
}

char *text_of(struct span input)
{
    return alloc_text_part(input.bytes, strnlen(input.bytes, input.length));
}

struct span span_of(const struct buffer *buffer)
{
    return (struct span){buffer->bytes, buffer->length};
}

bool same_bytes(const struct buffer *left, const struct buffer *right)
{
    return left->length == right->length &&
           (left->length == 0 || memcmp(left->bytes, right->bytes, left->length) == 0);
}

bool is_small(const struct game *game, const struct settings *settings)
{
    return game->state_size(settings) <= SMALL_STATE_BYTES;
}

void play_at_random(const struct game *game, void *state, unsigned turns, struct prng *prng)
{
    for (; !game_is_over(state); turns--) {
        game_roll(game, state, &prng->chance);
        if (turns == 0)
            return;
        game_move moves[GAME_MAX_MOVES];
        size_t count = game->rules->legal_moves(state, moves);
        if (count == 0)
            game_skip(game, state, NULL);
        else
            game_play(game, state, moves[prng_below(prng, (uint32_t)count)], &prng->chance, NULL);
    }
}

void require_refusal(const struct error *err)
{
    REQUIRE(err->code == ERROR_INPUT);
    REQUIRE(err->text[0] != '\0');
}

static void require_playable(const struct game *game, const struct settings *settings)
{
    struct prng prng = prng_seeded(1);
    void *state = game_new_state(game, settings);
    game_draw_setup(game, state, &prng.chance);
    play_at_random(game, state, PLAYOUT_TURNS, &prng);
    REQUIRE(game_progress(state)->turns_played <= game_most_turns(game, settings));
    free(state);
}

void require_sound_settings(const struct game *game, const struct settings *settings)
{
    struct error err;
    REQUIRE(settings_check(game, settings, &err));
    REQUIRE(game->players(settings) >= 1 && game->players(settings) <= GAME_MAX_PLAYERS);

    struct buffer written = {0};
    struct settings again;
    settings_write(game, settings, &written);
    buffer_append_char(&written, '\n');
    json_t *json = require_json_line(&written);
    REQUIRE(settings_from_json(game, json, &again, &err));
    REQUIRE(memcmp(settings, &again, sizeof again) == 0);
    json_decref(json);
    buffer_free(&written);
    if (is_small(game, settings))
        require_playable(game, settings);
}

json_t *require_json_line(const struct buffer *line)
{
    REQUIRE(line->length > 0);
    REQUIRE(memchr(line->bytes, '\n', line->length) == &line->bytes[line->length - 1]);
    json_t *json = json_loadb(line->bytes, line->length,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    REQUIRE(json);
    return json;
}
