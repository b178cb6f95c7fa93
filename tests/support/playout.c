#include "tests/support/playout.h"

#include "common/base/writer.h"

#include <stdlib.h>

struct playout playout;

static const char *faces_left = "";
static struct buffer answer;

static struct buffer *fresh_answer(void)
{
    answer.length = 0;
    return &answer;
}

json_t *parse_json(const char *text)
{
    char *quoted = alloc_text(text);
    for (char *quote = strchr(quoted, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_error_t error;
    json_t *value = json_loads(quoted, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    free(quoted);
    cr_assert(value, "%s in %s", error.text, text);
    return value;
}

char *read_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot open %s", path);
    struct buffer content = {0};
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(&content, block, count);
    fclose(file);
    if (length)
        *length = content.length;
    return buffer_take(&content);
}

char *data_path(const char *folder, const char *name)
{
    return alloc_printf("%s/tests/data/%s/%s", SOURCE_ROOT, folder, name);
}

json_t *read_json_lines(const char *folder, const char *name)
{
    char *path = data_path(folder, name);
    char *text = read_file(path, NULL);
    json_t *values = json_array();
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        json_error_t error;
        json_t *value = json_loads(line, 0, &error);
        /* An integer beyond 64 bits never reaches a game. Its line is kept as a null. */
        cr_assert(value || json_error_code(&error) == json_error_numeric_overflow, "%s: %s", path,
                  error.text);
        json_array_append_new(values, value ? value : json_null());
    }
    free(text);
    free(path);
    return values;
}

void assert_json(const char *actual, const char *expected)
{
    json_t *left = parse_json(actual);
    json_t *right = parse_json(expected);
    cr_assert(json_equal(left, right), "got %s, expected %s", actual, expected);
    json_decref(left);
    json_decref(right);
}

void assert_contains(const char *text, const char *part)
{
    cr_assert(strstr(text, part), "\"%s\" is not in \"%s\"", part, text);
}

void playout_start_with(const struct game *game, const struct settings *settings)
{
    free(playout.state);
    playout = (struct playout){game, *settings, game_new_state(game, settings)};
}

void playout_start_from_json(const struct game *game, const json_t *settings)
{
    struct settings read;
    struct error err;
    cr_assert(settings_from_json(game, settings, &read, &err), "%s", err.text);
    playout_start_with(game, &read);
}

void playout_start(const struct game *game, const char *settings)
{
    json_t *json = parse_json(settings);
    playout_start_from_json(game, json);
    json_decref(json);
}

void playout_setup(const char *setup)
{
    json_t *json = parse_json(setup);
    struct error err;
    cr_assert(playout.game->read_setup(playout.state, json, &err), "%s", err.text);
    json_decref(json);
}

static uint32_t draw_chosen(struct chance *chance, enum chance_stream stream, unsigned seat,
                            uint32_t bound)
{
    (void)chance;
    const struct progress *progress = game_progress(playout.state);
    cr_assert_eq(seat, progress->seat);
    cr_assert_eq(stream, progress->rolled ? CHANCE_EXTRA : CHANCE_TURN);
    char *end;
    unsigned long face = strtoul(faces_left, &end, 10);
    cr_assert(face >= 1 && face <= bound, "the test has no fitting face left");
    faces_left = end;
    return (uint32_t)face - 1;
}

static struct chance chosen_dice = {.draw = draw_chosen};

void playout_roll(const char *faces)
{
    faces_left = faces;
    game_roll(playout.game, playout.state, &chosen_dice);
}

const char *playout_play_json(const json_t *action)
{
    game_roll(playout.game, playout.state, &chosen_dice);
    game_move move;
    struct error err;
    cr_assert(playout.game->rules->read_action(playout.state, action, &move, &err), "%s", err.text);
    writer_begin_object(fresh_answer());
    game_play(playout.game, playout.state, move, &chosen_dice, &answer);
    writer_end_object(&answer);
    cr_assert_str_empty(faces_left, "a face was not rolled");
    return buffer_text(&answer);
}

const char *playout_play(const char *action)
{
    json_t *json = parse_json(action);
    const char *event = playout_play_json(json);
    json_decref(json);
    return event;
}

const char *playout_turn(const char *faces, const char *action)
{
    playout_roll(faces);
    return playout_play(action);
}

const char *playout_skip(const char *faces)
{
    playout_roll(faces);
    assert_json(playout_legal(), "[]");
    writer_begin_object(fresh_answer());
    game_skip(playout.game, playout.state, &answer);
    writer_end_object(&answer);
    return buffer_text(&answer);
}

const char *playout_random_turn(struct prng *prng)
{
    const struct progress *progress = game_progress(playout.state);
    game_roll(playout.game, playout.state, &prng->chance);
    game_move moves[GAME_MAX_MOVES];
    size_t count = playout.game->rules->legal_moves(playout.state, moves);

    struct buffer *event = fresh_answer();
    writer_begin_object(event);
    writer_integer_field(event, "turn", progress->turns_played + 1);
    writer_integer_field(event, "seat", progress->seat);
    writer_key(event, "action");
    if (count == 0) {
        writer_null(event);
        game_skip(playout.game, playout.state, event);
    } else {
        game_move move = moves[prng_below(prng, (uint32_t)count)];
        playout.game->rules->write_action(move, event);
        game_play(playout.game, playout.state, move, &prng->chance, event);
    }
    writer_end_object(event);
    return buffer_text(event);
}

void assert_refused(const char *action, const char *reason)
{
    json_t *json = parse_json(action);
    game_move move;
    struct error err;
    cr_assert_not(playout.game->rules->read_action(playout.state, json, &move, &err), "%s passed",
                  action);
    cr_assert_eq(err.code, ERROR_INPUT);
    assert_contains(err.text, reason);
    json_decref(json);
}

struct strategy_turn playout_strategy_turn(game_move *legal)
{
    return (struct strategy_turn){
        .game = playout.game,
        .settings = &playout.settings,
        .state = playout.state,
        .legal = legal,
        .legal_count = playout.game->rules->legal_moves(playout.state, legal),
    };
}

const char *playout_action(game_move move)
{
    playout.game->rules->write_action(move, fresh_answer());
    return buffer_text(&answer);
}

const char *playout_legal(void)
{
    game_write_legal(playout.game, playout.state, fresh_answer());
    return buffer_text(&answer);
}

const char *playout_state(void)
{
    game_write_state(playout.game, playout.state, fresh_answer());
    return buffer_text(&answer);
}

const char *playout_field(const char *key)
{
    json_t *state = parse_json(playout_state());
    const json_t *value = json_object_get(state, key);
    cr_assert(value, "the state has no %s", key);
    writer_json(fresh_answer(), value);
    json_decref(state);
    return buffer_text(&answer);
}

const char *playout_ending(void)
{
    return game_is_over(playout.state) ? game_end_reason(playout.game, playout.state) : "";
}

int64_t playout_score(unsigned seat)
{
    return playout.game->score(playout.state, seat);
}

const char *playout_drawing(struct text_style style)
{
    static const char *const few_names[] = {"ada", "bob", "cy"};
    const char *names[GAME_MAX_PLAYERS];
    for (size_t seat = 0; seat < COUNT_OF(names); seat++)
        names[seat] = few_names[seat % COUNT_OF(few_names)];
    style.names = names;
    style.out = fresh_answer();
    playout.game->draw(playout.state, &style);
    return buffer_text(&answer);
}
