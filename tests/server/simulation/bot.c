#include "tests/server/simulation/bot.h"

#include "protocol/fields.h"
#include "tests/server/simulation/daemon.h"

#include <stdlib.h>

enum {
    /* Well within the limits, although a tick with a stall of the referee's counts as longer. */
    SPARE_TICKS = WALL_MS / TICK_MS / 2,
    LONGEST_MISHAP_TICKS = GRACE_MS / TICK_MS / 3,
    RESUME_TICKS = 4,
    /* Just beyond them. */
    OVERSTAY_TICKS = GRACE_MS / TICK_MS + 3,
    OVERTIME_TICKS = (WALL_MS + LAG_MS) / TICK_MS + 1,
    UNREADY_TICKS = OVERTIME_TICKS + MATCH_READY_ALLOWANCE_MS / TICK_MS,
};

static const struct {
    const char *game;
    const char *settings;
} wishes[] = {
    {"cachex", "{\"size\":3}"},
    {"goats", "{\"players\":3,\"max_rounds\":5}"},
    {"chutes", "{\"players\":4,\"tokens\":1,\"max_rounds\":6,\"board\":[4,4,2]}"},
};

static bool one_in(struct bot *bot, uint32_t chances)
{
    return prng_below(&bot->luck, chances) == 0;
}

static bool can_spare(struct bot *bot, int64_t ticks)
{
    if (bot->ticks_to_spare < ticks)
        return false;
    bot->ticks_to_spare -= ticks;
    return true;
}

static void say(struct bot *bot, const char *line)
{
    buffer_printf(&bot->connection.unsent, "%s\n", line);
}

static void go_away(struct bot *bot, int64_t ticks, bool is_silent)
{
    bot_connection_break(&bot->connection, is_silent);
    bot->returns_at = simulation.tick + ticks;
    bot->is_greeted = false;
    bot->has_joined = false;
}

/* The `pong` marks the end of what a resume brings. */
static void come_back(struct bot *bot)
{
    bot_connection_connect(&bot->connection);
    buffer_printf(&bot->connection.unsent, "{\"type\":\"hello\",\"protocol\":1,\"%s\":\"%s\"}\n",
                  bot->session ? "session" : "name", bot->session ? bot->session : bot->name);
    if (bot->last_action.length > 0 && one_in(bot, 2))
        say(bot, buffer_text(&bot->last_action));
    say(bot, "{\"type\":\"ping\"}");
}

/* Returns whether it goes on to give its proper answer. */
static bool commit_fault(struct bot *bot, uint32_t turn)
{
    if (bot->script.fault == VERDICT_TIME)
        bot_connection_hold(&bot->connection, turn == 0 ? UNREADY_TICKS : OVERTIME_TICKS);
    else if (bot->script.fault == VERDICT_DISCONNECT)
        go_away(bot, OVERSTAY_TICKS, false);
    else if (bot->script.fault == VERDICT_RESIGNED)
        say(bot, "{\"type\":\"forfeit\"}");
    else if (bot->script.fault == VERDICT_BAD_MESSAGE)
        say(bot, "thinking...");
    else
        buffer_printf(&bot->connection.unsent,
                      "{\"type\":\"action\",\"turn\":%u,\"action\":\"no\"}\n", turn);
    return bot->script.fault == VERDICT_TIME;
}

static void on_start(struct bot *bot, const json_t *message)
{
    struct server_message_start start;
    struct error err;
    CHECK(server_message_read_start(message, &start, &err));
    CHECK(strcmp(start.players[start.seat], bot->name) == 0);
    CHECK(strcmp(start.game->name, wishes[bot->wish].game) == 0);
    CHECK(!json_object_get(bot->ends, start.match));
    if (bot->match) {
        CHECK(start.resumed && strcmp(bot->match, start.match) == 0);
    } else {
        bot->match = alloc_text(start.match);
        bot->script = script_for(simulation.seed, start.match, start.seat);
        bot->ticks_to_spare = SPARE_TICKS;
    }
    json_array_clear(bot->events);
    if (!script_faults_at(&bot->script, 0) || commit_fault(bot, 0))
        say(bot, "{\"type\":\"ready\"}");
}

static void on_turn(struct bot *bot, const json_t *message)
{
    const json_t *legal = json_object_get(message, "legal");
    uint32_t turn = (uint32_t)json_integer_value(json_object_get(message, "turn"));
    CHECK(bot->match && json_array_size(legal) > 0);
    if (script_faults_at(&bot->script, turn) && !commit_fault(bot, turn))
        return;
    size_t choice = script_choose(&bot->script, turn, json_array_size(legal));
    char *action = json_dumps(json_array_get(legal, choice), JSON_COMPACT | JSON_ENCODE_ANY);
    struct buffer line = {0};
    buffer_printf(&line, "{\"type\":\"action\",\"match\":\"%s\",\"turn\":%u,\"action\":%s}",
                  bot->match, turn, action);
    do
        say(bot, buffer_text(&line));
    while (one_in(bot, 5));
    /* Sent again after a resume, an answer that is meant to be late would come in time. */
    if (!script_faults_at(&bot->script, turn)) {
        bot->last_action.length = 0;
        buffer_append(&bot->last_action, line.bytes, line.length);
    }
    buffer_free(&line);
    free(action);
}

static void on_end(struct bot *bot, const json_t *message)
{
    const char *match = fields_text(message, "match");
    json_t *result = json_object_get(message, "result");
    const json_t *earlier = json_object_get(bot->ends, match);
    if (earlier) {
        CHECK(bot->may_hear_again && json_equal(json_object_get(earlier, "result"), result));
        return;
    }
    CHECK(bot->match && strcmp(bot->match, match) == 0);
    json_t *end = json_pack("{sO}", "result", result);
    /* An `end` that was fetched afterwards follows messages that were lost. */
    if (!bot->may_hear_again)
        json_object_set_new(end, "events", json_copy(bot->events));
    json_object_set_new(bot->ends, match, end);
    free(bot->match);
    bot->match = NULL;
    bot->has_joined = false;
    bot->wish = prng_below(&bot->luck, COUNT_OF(wishes));
}

static void hear(struct bot *bot, const json_t *message)
{
    const char *type = fields_text(message, "type");
    if (strcmp(type, "start") == 0)
        on_start(bot, message);
    json_array_extend(bot->events, json_object_get(message, "events"));
    if (strcmp(type, "turn") == 0)
        on_turn(bot, message);
    else if (strcmp(type, "end") == 0)
        on_end(bot, message);
    else if (strcmp(type, "error") == 0)
        CHECK(strcmp(fields_text(message, "code"), verdict_name(bot->script.fault)) == 0);
    else if (strcmp(type, "waiting") == 0)
        bot->has_joined = true;
    else if (strcmp(type, "pong") == 0)
        bot->is_greeted = true;
    else if (!bot->session)
        bot->session = alloc_text(fields_text(message, "session"));
    bot->may_hear_again = strcmp(type, "welcome") == 0;
}

static void join(struct bot *bot)
{
    buffer_printf(&bot->connection.unsent, "{\"type\":\"join\",\"game\":\"%s\",\"settings\":%s}\n",
                  wishes[bot->wish].game, wishes[bot->wish].settings);
    bot->has_joined = true;
}

static void send_with_mishaps(struct bot *bot)
{
    int64_t ticks = 1 + prng_below(&bot->luck, LONGEST_MISHAP_TICKS);
    bool is_sending = bot->connection.unsent.length > 0;
    if (is_sending && one_in(bot, 6) && can_spare(bot, ticks))
        bot_connection_hold(&bot->connection, ticks);
    bool is_cut = is_sending && one_in(bot, 6) && can_spare(bot, 1);
    bot_connection_flush(&bot->connection, is_cut ? prng_below(&bot->luck, 40) : SIZE_MAX);
}

void bot_tick(struct bot *bot, bool may_join)
{
    int64_t ticks = prng_below(&bot->luck, LONGEST_MISHAP_TICKS);
    if (bot->is_greeted && one_in(bot, 25) && can_spare(bot, ticks + RESUME_TICKS))
        go_away(bot, ticks, one_in(bot, 3));
    if (!bot->connection.is_up && simulation.tick >= bot->returns_at)
        come_back(bot);
    for (json_t *message; (message = bot_connection_receive(&bot->connection));
         json_decref(message))
        hear(bot, message);
    if (may_join && bot->is_greeted && !bot->match && !bot->has_joined)
        join(bot);
    if (bot->is_greeted)
        send_with_mishaps(bot);
    else
        bot_connection_flush(&bot->connection, SIZE_MAX);
}

void bot_open(struct bot *bot, unsigned number)
{
    *bot = (struct bot){
        .luck = prng_seeded(~simulation.seed << 8 | number),
        .wish = number % COUNT_OF(wishes),
        .ticks_to_spare = SPARE_TICKS,
        .events = json_array(),
        .ends = json_object(),
    };
    snprintf(bot->name, sizeof bot->name, "%u", number);
}

void bot_close(struct bot *bot)
{
    bot_connection_free(&bot->connection);
    buffer_free(&bot->last_action);
    json_decref(bot->events);
    json_decref(bot->ends);
    free(bot->session);
    free(bot->match);
}
