#include "client/player/human.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/games/follow.h"
#include "common/games/move_input.h"
#include "common/games/staff/description.h"
#include "common/games/staff/view.h"
#include "common/sandbox/launcher/report.h"
#include "protocol/client_message.h"
#include "protocol/fields.h"
#include "protocol/server_message.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    TYPED_MAX_BYTES = 1000,
    LISTED_UNASKED = 40, /* legal actions */
};

struct person {
    bool narrates;
    const struct game *game;
    void *state;
    unsigned seat;
    struct string_list names;
    struct buffer screen;
    struct text_style style;
};

static void show(struct person *person)
{
    file_write_all(LAUNCH_SCREEN_DESCRIPTOR, person->screen.bytes, person->screen.length);
    person->screen.length = 0;
}

static void send_message(const struct client_message *message)
{
    AUTO(buffer) line = {0};
    client_message_write(message, &line);
    file_write_all(STDOUT_FILENO, line.bytes, line.length);
}

/* A byte at a time, because another person at the same keyboard gets the next line. */
static bool read_typed(struct buffer *typed)
{
    char key;
    typed->length = 0;
    while (read(LAUNCH_KEYBOARD_DESCRIPTOR, &key, 1) == 1) {
        if (key == '\n')
            return true;
        if (typed->length < TYPED_MAX_BYTES)
            buffer_append_char(typed, key);
    }
    return typed->length > 0;
}

static void narrate(struct person *person, const json_t *event)
{
    unsigned seat = (unsigned)json_integer_value(json_object_get(event, "seat"));
    assert(seat < person->names.count && person->names.items);
    style_paint(&person->style, seat_colour(seat), "%s ", person->names.items[seat]);
    if (json_object_get(event, "forfeit"))
        buffer_append_text(&person->screen, "forfeits");
    else
        person->game->describe_event(event, &person->screen);
    buffer_append_char(&person->screen, '\n');
}

static bool follow(struct person *person, const json_t *message, struct error *err)
{
    const json_t *events = json_object_get(message, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (person->game->rules &&
            !game_follow_event(person->game, person->state, json_array_get(events, i), err))
            return false;
        if (person->narrates)
            narrate(person, json_array_get(events, i));
    }
    return true;
}

static bool on_start(struct person *person, const json_t *message, struct error *err)
{
    struct server_message_start start;
    if (!server_message_read_start(message, &start, err))
        return false;
    const struct game *game = start.game;
    person->game = game;
    person->seat = start.seat;
    person->state = game_new_state(game, &start.settings);
    for (unsigned seat = 0; seat < game->players(&start.settings); seat++) {
        struct buffer name = {0};
        text_append_printable(&name, start.players[seat], strlen(start.players[seat]),
                              TEXT_ONE_LINE);
        string_list_adopt(&person->names, buffer_take(&name));
    }
    person->style.names = (const char *const *)person->names.items;
    struct client_message ready = client_message_of_type(CLIENT_READY);
    send_message(&ready);
    return (!game->read_setup ||
            game->read_setup(person->state, json_object_get(message, "setup"), err)) &&
           follow(person, message, err);
}

static void prompt(struct person *person, const json_t *turn)
{
    const json_t *left_ms = json_object_get(turn, "wall_left_ms");
    style_paint(&person->style, seat_colour(person->seat), "%s", person->names.items[person->seat]);
    if (json_is_integer(left_ms))
        buffer_printf(&person->screen, ", with %lld s left",
                      json_integer_value(left_ms) / MS_PER_SECOND);
    buffer_printf(&person->screen,
                  ", your move (%s; ? for help): ", move_input_example(person->game));
    show(person);
}

static void list_legal(struct person *person, const json_t *turn)
{
    AUTO(buffer) legal = {0};
    writer_json(&legal, json_object_get(turn, "legal"));
    buffer_append_text(&person->screen, "Legal: ");
    text_append_printable(&person->screen, legal.bytes, legal.length, TEXT_ONE_LINE);
    buffer_append_char(&person->screen, '\n');
}

static enum typed_kind read_move(const struct person *person, const json_t *turn, const char *text,
                                 json_t **action, struct error *slip)
{
    return person->game->rules
               ? move_input_read(person->game, person->state, text, action, slip)
               : move_input_pick(json_object_get(turn, "legal"), text, action, slip);
}

/* A new reference to a legal action, or NULL to give up. */
static json_t *ask(struct person *person, const json_t *turn)
{
    AUTO(buffer) typed = {0};
    json_t *action = NULL;
    for (bool goes_on = true; goes_on && !action;) {
        prompt(person, turn);
        struct error slip;
        goes_on = read_typed(&typed);
        switch (read_move(person, turn, buffer_text(&typed), &action, &slip)) {
        case TYPED_RESIGN:
            goes_on = false;
            break;
        case TYPED_HELP:
            list_legal(person, turn);
            buffer_append_text(&person->screen,
                               "Brackets, commas and quotes may be left out. `resign` gives up.\n");
            break;
        case TYPED_SLIP:
            buffer_append_text(&person->screen, "No: ");
            text_append_printable(&person->screen, slip.text, strlen(slip.text), TEXT_ONE_LINE);
            buffer_append_text(&person->screen, ".\n");
            break;
        case TYPED_NOTHING:
        case TYPED_ACTION:
            break;
        }
    }
    if (!action || !isatty(LAUNCH_KEYBOARD_DESCRIPTOR))
        buffer_append_char(&person->screen, '\n');
    show(person);
    return action;
}

/* A board is what everybody sees, so a seat's own secrets are shown beside it. */
static void draw_told(struct person *person, const json_t *message)
{
    struct staff_view view = {*game_progress(person->state), (json_t *)message};
    person->game->draw(&view, &person->style);
    if (json_object_get(message, "board") && staff_game(person->game)->is_hidden) {
        json_auto_t *state = json_pack("{s:O}", "state", json_object_get(message, "state"));
        view.seen = state;
        person->game->draw(&view, &person->style);
    }
}

static void draw(struct person *person, const json_t *message)
{
    buffer_append_char(&person->screen, '\n');
    if (person->game->rules)
        person->game->draw(person->state, &person->style);
    else
        draw_told(person, message);
    buffer_append_char(&person->screen, '\n');
}

static bool on_turn(struct person *person, const json_t *turn, struct error *err)
{
    if (!follow(person, turn, err) ||
        (person->game->rules &&
         !game_follow_roll(person->game, person->state, json_object_get(turn, "state"), err)))
        return false;
    draw(person, turn);
    if (!person->game->rules && json_array_size(json_object_get(turn, "legal")) <= LISTED_UNASKED)
        list_legal(person, turn);
    json_auto_t *action = ask(person, turn);
    struct client_message answer = client_message_of_type(action ? CLIENT_ACTION : CLIENT_FORFEIT);
    if (action)
        answer.action.value = action;
    else
        answer.forfeit.verdict = VERDICT_RESIGNED;
    send_message(&answer);
    return true;
}

static bool on_message(struct person *person, const json_t *message, struct error *err)
{
    const char *type = fields_text(message, "type");
    bool understood = true;
    if (!person->game)
        understood = on_start(person, message, err);
    else if (strcmp(type, "turn") == 0)
        understood = on_turn(person, message, err);
    else if (strcmp(type, "end") == 0 && person->narrates && follow(person, message, err))
        draw(person, message);
    show(person);
    return understood;
}

int human_run(bool narrates)
{
    struct person person = {.narrates = narrates};
    const char *colour = getenv("REFEREE_COLOUR");
    person.style = (struct text_style){.out = &person.screen, .colour = colour && *colour == '1'};
    struct error err;
    bool going = true;
    AUTO_FREE char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; going && (length = getline(&line, &capacity, stdin)) > 0;) {
        json_auto_t *message = fields_parse_message((struct span){line, (size_t)length}, &err);
        going = message && on_message(&person, message, &err);
    }
    game_free_state(person.game, person.state);
    string_list_free(&person.names);
    buffer_free(&person.screen);
    return going ? 0 : error_report(&err);
}
