#include "protocol/server_message.h"

#include "common/games/registry.h"
#include "common/games/staff/description.h"
#include "protocol/client_message.h"
#include "protocol/envelope.h"
#include "protocol/fields.h"

static void write_given(const char *key, const json_t *value, struct buffer *out)
{
    if (!value)
        return;
    writer_key(out, key);
    writer_json(out, value);
}

static void write_view(const struct server_message_view *view, struct buffer *out)
{
    writer_key(out, "events");
    writer_begin_array(out);
    writer_raw(out, view->events.bytes, view->events.length);
    writer_end_array(out);
    writer_key(out, "state");
    if (view->given.state) {
        writer_begin_object(out);
        writer_json_fields(out, view->given.state);
        writer_end_object(out);
    } else {
        game_write_state(view->game, view->state, out);
    }
    write_given("board", view->given.board, out);
}

void server_message_write_start(const struct server_message_start *start,
                                const struct server_message_view *view, struct buffer *out)
{
    envelope_open(out, "start");
    writer_integer_field(out, "protocol", PROTOCOL_VERSION);
    writer_string_field(out, "match", start->match);
    writer_string_field(out, "game", start->game->name);
    write_given("rules", start->game->description, out);
    writer_integer_field(out, "seat", start->seat);
    writer_key(out, "players");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < game_progress(view->state)->players; seat++)
        writer_string(out, start->players[seat]);
    writer_end_array(out);
    writer_key(out, "settings");
    settings_write(start->game, &start->settings, out);
    writer_integer_field(out, "seed", start->seed);
    writer_key(out, "budget");
    budget_write(&start->budget, out);
    if (start->resumed)
        writer_bool_field(out, "resumed", true);
    writer_key(out, "setup");
    game_write_setup(view->game, view->state, out);
    write_view(view, out);
    envelope_close(out);
}

void server_message_write_turn(const struct server_message_turn *turn,
                               const struct server_message_view *view, struct buffer *out)
{
    envelope_open(out, "turn");
    writer_integer_field(out, "turn", game_progress(view->state)->turns_played + 1);
    budget_write_ms(out, "cpu_left_ms", turn->cpu_left_ms);
    budget_write_ms(out, "wall_left_ms", turn->wall_left_ms);
    write_view(view, out);
    write_given("snapshot", view->given.snapshot, out);
    if (turn->with_legal && view->given.state) {
        write_given("legal", view->given.legal, out);
        write_given("cells", view->given.cells, out);
    } else if (turn->with_legal) {
        writer_key(out, "legal");
        game_write_legal(view->game, view->state, out);
    }
    envelope_close(out);
}

void server_message_write_end(const char *match, const struct result *result, const char *summary,
                              const struct server_message_view *view, struct buffer *out)
{
    envelope_open(out, "end");
    writer_string_field(out, "match", match);
    write_view(view, out);
    writer_key(out, "result");
    result_write(result, out);
    writer_string_field(out, "summary", summary);
    envelope_close(out);
}

static void write_error(const char *code, const char *message, struct buffer *out)
{
    envelope_open(out, "error");
    writer_string_field(out, "code", code);
    writer_string_field(out, "message", message);
    envelope_close(out);
}

void server_message_write_verdict(enum verdict verdict, const char *detail, struct buffer *out)
{
    write_error(verdict_name(verdict), detail, out);
}

const char *refusal_name(enum refusal refusal)
{
    static const char *const names[] = {
#define X(constant, name) name,
        REFUSALS(X)
#undef X
    };
    return names[refusal];
}

void server_message_write_refusal(enum refusal refusal, const char *message, struct buffer *out)
{
    write_error(refusal_name(refusal), message, out);
}

void server_message_write_welcome(const char *name, const char *session,
                                  const struct game *tournament, struct buffer *out)
{
    envelope_open(out, "welcome");
    writer_integer_field(out, "protocol", PROTOCOL_VERSION);
    writer_string_field(out, "name", name);
    writer_string_field(out, "session", session);
    if (tournament)
        writer_string_field(out, "tournament", tournament->name);
    envelope_close(out);
}

void server_message_write_waiting(const struct game *game, const struct settings *settings,
                                  const char *table, unsigned needs, const char *paused,
                                  struct buffer *out)
{
    envelope_open(out, "waiting");
    writer_string_field(out, "game", game->name);
    writer_key(out, "settings");
    settings_write(game, settings, out);
    writer_string_field(out, "table", table);
    writer_integer_field(out, "needs", needs);
    if (paused)
        writer_string_field(out, "paused", paused);
    envelope_close(out);
}

void server_message_write_pong(struct buffer *out)
{
    envelope_open(out, "pong");
    envelope_close(out);
}

static bool read_seating(const json_t *message, struct server_message_start *start,
                         struct error *err)
{
    int64_t seat = -1;
    int64_t seed = 0;
    if (!fields_read_count(message, "seat", &seat, err) ||
        !fields_read_count(message, "seed", &seed, err))
        return false;
    unsigned players = start->game->players(&start->settings);
    if (seat < 0 || seat >= players)
        return error_set(err, ERROR_INPUT, "`start` names no seat of the match");
    start->seat = (unsigned)seat;
    start->seed = (uint32_t)seed;

    for (unsigned i = 0; i < players; i++) {
        start->players[i] =
            json_string_value(json_array_get(json_object_get(message, "players"), i));
        if (!start->players[i])
            return error_set(err, ERROR_INPUT, "`start` does not name every player");
    }
    return true;
}

const struct game *game_of_message(const json_t *message, struct error *err)
{
    const char *name = fields_text(message, "game");
    const json_t *description = json_object_get(message, "rules");
    return description ? staff_game_of(name, description, err) : game_find(name, err);
}

bool server_message_read_start(const json_t *message, struct server_message_start *start,
                               struct error *err)
{
    *start = (struct server_message_start){.match = fields_text(message, "match")};
    if (!fields_text(message, "game") || !start->match)
        return error_set(err, ERROR_INPUT, "`start` must name its match and its game");
    start->game = game_of_message(message, err);
    return start->game &&
           settings_from_json(start->game, json_object_get(message, "settings"), &start->settings,
                              err) &&
           read_seating(message, start, err) &&
           fields_read_budget(json_object_get(message, "budget"), &start->budget, err) &&
           fields_read_bool(message, "resumed", &start->resumed, err);
}
