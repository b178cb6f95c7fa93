/*
 * The bot's side of a hosted match. The position is rebuilt from the events by the same rules that
 * the referee uses, so it holds what a `state` leaves out, such as repetitions and the pots.
 */
#include "client/lib/internal.h"

#include "client/lib/luck.h"
#include "client/lib/misuse.h"
#include "client/lib/reading.h"
#include "client/lib/streams.h"
#include "common/games/follow.h"
#include "protocol/client_message.h"
#include "protocol/envelope.h"
#include "protocol/fields.h"
#include "protocol/server_message.h"

#include <stdlib.h>

struct session {
    const referee_bot *bot;
    struct streams streams;
    struct referee_match match;
    struct referee_position position;
    struct referee_turn turn;
    struct buffer line;
    bool is_over;
};

static bool give_up(struct session *session, enum verdict verdict, const char *detail,
                    struct error *err)
{
    struct client_message forfeit = client_message_of_type(CLIENT_FORFEIT);
    forfeit.forfeit.verdict = verdict;
    forfeit.forfeit.detail = detail;
    client_message_write(&forfeit, &session->line);
    session->is_over = true;
    return streams_send(&session->streams, &session->line, err);
}

static bool follow_events(struct session *session, const json_t *message, struct error *err)
{
    const json_t *events = json_object_get(message, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (!game_follow_event(session->match.game, session->position.state,
                               json_array_get(events, i), err))
            return false;
    }
    return true;
}

static bool on_start(struct session *session, const json_t *message, struct span tiles,
                     struct error *err)
{
    struct server_message_start start;
    if (!server_message_read_start(message, &start, err))
        return false;
    const struct game *game = start.game;
    if (!game->rules)
        return give_up(session, VERDICT_RESIGNED,
                       "referee_run() plays only the built-in games; use referee_run_json(), from "
                       "<referee/json.h>",
                       err);
    session->match = (struct referee_match){
        .game = game,
        .settings = start.settings,
        .seat = start.seat,
        .seed = start.seed,
        .memory_kb = start.budget.memory_kb,
        .position = &session->position,
    };
    free(session->position.state);
    session->position = (struct referee_position){
        .kind = POSITION_OF_MATCH,
        .game = game,
        .state_size = game->state_size(&start.settings),
        .state = game_new_state(game, &start.settings),
    };
    if ((game->read_setup &&
         !game->read_setup(session->position.state, json_object_get(message, "setup"), err)) ||
        !reading_lay_tiles(game, session->position.state, tiles, err) ||
        !follow_events(session, message, err))
        return false;

    srand(start.seed);
    luck_seed(start.seed);
    const referee_bot *bot = session->bot;
    if (bot->start && !bot->start(&session->match, bot->context))
        return give_up(session, VERDICT_RESIGNED, "it does not play this game with these settings",
                       err);
    struct client_message ready = client_message_of_type(CLIENT_READY);
    ready.ready.wants_legal = false;
    client_message_write(&ready, &session->line);
    return streams_send(&session->streams, &session->line, err);
}

static bool on_turn(struct session *session, const json_t *message, struct error *err)
{
    const struct game *game = session->match.game;
    if (!game)
        return error_set(err, ERROR_INPUT, "the match's first message must be `start`");
    struct referee_turn *turn = &session->turn;
    *turn = (struct referee_turn){&session->match, &session->position, NO_LIMIT, NO_LIMIT};
    if (!follow_events(session, message, err) ||
        !game_follow_roll(game, session->position.state, json_object_get(message, "state"), err) ||
        !fields_read_count(message, "cpu_left_ms", &turn->cpu_left_ms, err) ||
        !fields_read_count(message, "wall_left_ms", &turn->wall_left_ms, err))
        return false;

    referee_move move = session->bot->choose(turn, session->bot->context);
    if (!referee_is_legal(&session->position, move)) {
        struct error flaw;
        misuse_explain_move(&session->position, move, "choose() returned", &flaw);
        return give_up(session, VERDICT_ILLEGAL_ACTION, flaw.text, err);
    }
    envelope_open(&session->line, client_message_type_name(CLIENT_ACTION));
    writer_key(&session->line, "action");
    game->rules->write_action(move_unmarked(move), &session->line);
    envelope_close(&session->line);
    return streams_send(&session->streams, &session->line, err);
}

static bool on_end(struct session *session, const json_t *message, struct error *err)
{
    const referee_bot *bot = session->bot;
    session->is_over = true;
    if (!bot->end || !session->position.state)
        return true;
    if (!follow_events(session, message, err))
        return false;
    bot->end(&session->match, &session->position, bot->context);
    return true;
}

static bool on_line(struct session *session, struct span line, struct error *err)
{
    struct span tiles;
    json_auto_t *message = reading_parse(session->match.game, line, &tiles, err);
    if (!message)
        return false;
    const char *type = fields_text(message, "type");
    if (strcmp(type, "turn") == 0)
        return on_turn(session, message, err);
    if (strcmp(type, "start") == 0)
        return on_start(session, message, tiles, err);
    return strcmp(type, "end") != 0 || on_end(session, message, err);
}

int referee_run(const referee_bot *bot)
{
    if (!bot || !bot->choose)
        misuse(__func__, "the bot has no choose function: set it, as in {.choose = choose}");
    struct session session = {.bot = bot};
    struct error err;
    struct span line;
    bool going = streams_take(&session.streams, &err);
    while (going && !session.is_over && streams_read(&session.streams, &line))
        going = on_line(&session, line, &err);
    free(session.position.state);
    buffer_free(&session.line);
    streams_close(&session.streams);
    return going ? 0 : error_report(&err);
}
