/* Lines from a referee, read as a client reads them: `start`, then events, rolls and a result. */
#include "common/games/follow.h"
#include "protocol/fields.h"
#include "protocol/result_text.h"
#include "protocol/server_message.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

struct follower {
    const struct game *game;
    void *state;
    struct buffer shown;
};

static bool begin(struct follower *follower, const json_t *message, struct error *err)
{
    struct server_message_start start;
    if (!server_message_read_start(message, &start, err))
        return false;
    REQUIRE(start.seat < start.game->players(&start.settings));
    follower->game = start.game;
    if (!is_small(start.game, &start.settings))
        return error_set(err, ERROR_INPUT, "too large to fuzz");
    follower->state = game_new_state(start.game, &start.settings);
    return !start.game->read_setup ||
           start.game->read_setup(follower->state, json_object_get(message, "setup"), err);
}

static struct text_style style_for(struct follower *follower)
{
    static const char *names[GAME_MAX_PLAYERS];
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        names[seat] = "ada";
    follower->shown.length = 0;
    return (struct text_style){.out = &follower->shown, .names = names};
}

static void show_state(struct follower *follower)
{
    struct text_style style = style_for(follower);
    const struct progress *progress = game_progress(follower->state);
    REQUIRE(progress->seat < progress->players);
    REQUIRE(game_is_over(follower->state) || !game_has_forfeited(follower->state, progress->seat));
    game_write_state(follower->game, follower->state, &follower->shown);
    buffer_append_char(&follower->shown, '\n');
    json_decref(require_json_line(&follower->shown));
    follower->game->draw(follower->state, &style);
}

static bool read_result(struct follower *follower, const json_t *json, struct error *err)
{
    struct result result;
    if (!result_read(json, &result, err))
        return false;
    struct text_style style = style_for(follower);
    result_write(&result, &follower->shown);
    buffer_append_char(&follower->shown, '\n');
    json_t *written = require_json_line(&follower->shown);
    REQUIRE(json_array_size(json_object_get(written, "seats")) == result.players);
    json_decref(written);
    result_draw(&result, follower->game, &style);
    REQUIRE(!memchr(follower->shown.bytes, '\033', follower->shown.length));
    return true;
}

static bool follow(struct follower *follower, const json_t *message, struct error *err)
{
    if (!follower->state && !begin(follower, message, err))
        return false;
    const json_t *events = json_object_get(message, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (!game_follow_event(follower->game, follower->state, event, err))
            return false;
        if (!json_object_get(event, "forfeit"))
            follower->game->describe_event(event, &follower->shown);
    }
    const char *type = fields_text(message, "type");
    if (strcmp(type, "turn") == 0 &&
        !game_follow_roll(follower->game, follower->state, json_object_get(message, "state"), err))
        return false;
    show_state(follower);
    return strcmp(type, "end") != 0 ||
           read_result(follower, json_object_get(message, "result"), err);
}

void fuzz_server_message(struct span input)
{
    struct line_splitter splitter = {.limit = input.length};
    struct follower follower = {0};
    struct error err = {0};
    struct span line;
    bool follows = true;
    while (follows && line_splitter_next(&splitter, &input, &line) == LINE_COMPLETE) {
        json_t *message = fields_parse_message(line, &err);
        follows = message && follow(&follower, message, &err);
        json_decref(message);
    }
    if (!follows)
        require_refusal(&err);
    line_splitter_free(&splitter);
    buffer_free(&follower.shown);
    free(follower.state);
}
