#include "tests/support/rig.h"

#include "common/games/registry.h"
#include "referee/match/replay.h"

#include <stdarg.h>

struct rig rig;

struct match_plan rig_plan(const char *game_name, const char *settings_text, const char *seed)
{
    static const char *const names[] = {"ada", "bob", "cy", "dee"};
    struct error err = {0};
    struct settings settings;
    const struct game *game = game_find(game_name, &err);
    json_t *json = json_of(settings_text);
    cr_assert(game && settings_from_json(game, json, &settings, &err), "%s", err.text);
    json_decref(json);

    struct match_plan plan = {
        .id = "7",
        .timeline = timeline_new(game, &settings, seed),
        .grace_ms = RIG_GRACE_MS,
    };
    for (unsigned seat = 0; seat < plan.timeline->players; seat++) {
        plan.seats[seat] = (struct seat_plan){
            .name = seat < COUNT_OF(names) ? names[seat] : "other",
            .budget = {RIG_CPU_MS, RIG_WALL_MS, INT64_C(100) * KB_PER_MB},
        };
    }
    return plan;
}

static json_t *parse_line(struct buffer *line)
{
    json_t *value = json_loadb(line->bytes, line->length, JSON_REJECT_DUPLICATES, NULL);
    if (!value || memchr(line->bytes, '\n', line->length) != &line->bytes[line->length - 1])
        cr_assert_fail("not one line of JSON: %s", buffer_text(line));
    buffer_free(line);
    return value;
}

static void step(struct match_input input)
{
    input.excused_ns = rig.excused_ms * NS_PER_MS;
    struct match_effects effects = match_step(rig.match, &input, rig.now_ms * NS_PER_MS);
    rig.wake_at_ns = effects.wake_at_ns;
    for (size_t i = 0; i < effects.message_count; i++) {
        struct buffer line = {0};
        match_write_message(rig.match, effects.messages[i], &line);
        json_array_append_new(rig.inbox[effects.messages[i].seat], parse_line(&line));
    }
}

void rig_open(struct match_plan plan)
{
    rig_close();
    rig.match = match_new(&plan);
    for (unsigned seat = 0; seat < plan.timeline->players; seat++)
        rig.inbox[seat] = json_array();
    rig_input(MATCH_BEGIN, 0);
}

void rig_start(struct match_plan plan)
{
    rig_open(plan);
    for (unsigned seat = 0; seat < plan.timeline->players; seat++)
        rig_ready(seat);
}

void rig_start_game(const char *game, const char *settings)
{
    rig_start(rig_plan(game, settings, "test"));
}

void rig_close(void)
{
    if (rig.match)
        match_free(rig.match);
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++)
        json_decref(rig.inbox[seat]);
    json_decref(rig.record);
    rig = (struct rig){0};
}

void rig_input(enum match_input_type type, unsigned seat)
{
    step((struct match_input){.type = type, .seat = seat});
}

void rig_fault(unsigned seat, enum verdict verdict)
{
    step((struct match_input){
        .type = MATCH_FAULT, .seat = seat, .verdict = verdict, .detail = "its host saw a fault"});
}

void rig_say(unsigned seat, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    struct client_message message;
    struct error err;
    if (!client_message_parse((struct span){requoted(text), strlen(text)}, &message, &err))
        cr_assert_fail("%s", err.text);
    step((struct match_input){.type = MATCH_MESSAGE, .seat = seat, .message = &message});
    client_message_free(&message);
}

void rig_ready(unsigned seat)
{
    rig_say(seat, "{'type':'ready'}");
}

void rig_act(const char *action)
{
    rig_say(rig_seat_to_move(), "{'type':'action','turn':%u,'action':%s}",
            timeline_turn(rig.match->timeline), action);
}

void rig_act_at_random(struct prng *prng)
{
    const json_t *legal = rig_last(rig_seat_to_move(), "legal");
    rig_act(spelled(json_array_get(legal, prng_below(prng, (uint32_t)json_array_size(legal)))));
}

void rig_play_out(struct prng *prng)
{
    while (rig.match->phase == MATCH_PLAYING)
        rig_act_at_random(prng);
}

void rig_wait(int64_t ms)
{
    rig.now_ms += ms;
    for (unsigned seat = 0; seat < rig.match->timeline->players; seat++)
        rig_input(MATCH_TICK, seat);
}

bool rig_verify(const json_t *record, struct error *err)
{
    char *dumped = json_dumps(record, JSON_INDENT(1));
    struct recorded recorded;
    struct result result;
    bool holds = recorded_parse((struct span){dumped, strlen(dumped)}, &recorded, err);
    if (holds) {
        holds = replay_verify(&recorded, &result, err);
        recorded_free(&recorded);
    }
    free(dumped);
    return holds;
}

static json_t *take_record(void)
{
    struct buffer line = {0};
    record_write(rig.match, &(struct record_context){0}, &line);
    rig.record = parse_line(&line);
    struct error err = {0};
    cr_assert(rig_verify(rig.record, &err), "%s with the seed %s does not replay: %s",
              rig.match->timeline->game->name, rig.match->timeline->seed, err.text);
    return rig.record;
}

json_t *rig_finish(void)
{
    cr_assert_eq(rig.match->phase, MATCH_CLOSING, "the game is not over");
    rig_input(MATCH_CLOSE, 0);
    return take_record();
}

json_t *rig_void(const char *detail)
{
    step((struct match_input){.type = MATCH_VOID, .detail = detail});
    return take_record();
}

unsigned rig_seat_to_move(void)
{
    return timeline_seat_to_move(rig.match->timeline);
}

json_t *rig_last(unsigned seat, const char *path)
{
    return at(at(rig.inbox[seat], "-1"), path);
}

const char *rig_types(unsigned seat)
{
    static struct buffer types;
    types.length = 0;
    for (size_t i = 0; i < json_array_size(rig.inbox[seat]); i++)
        buffer_printf(&types, "%s%s", i ? " " : "",
                      json_string_value(at(json_array_get(rig.inbox[seat], i), "type")));
    return buffer_text(&types);
}

const char *rig_column(const char *field)
{
    const json_t *seats = at(rig.record, "result.seats");
    json_t *column = json_array();
    for (size_t seat = 0; seat < json_array_size(seats); seat++)
        json_array_append(column, at(json_array_get(seats, seat), field));
    const char *text = spelled(column);
    json_decref(column);
    return text;
}
