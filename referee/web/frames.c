#include "referee/web/frames.h"

#include "common/base/writer.h"
#include "common/games/follow.h"
#include "protocol/fields.h"
#include "protocol/result_text.h"
#include "referee/match/clocks.h"

#include <stdlib.h>

#define ID_CHARACTERS "0123456789abcdefghijklmnopqrstuvwxyz"

enum {
    MOST_COPIED_BYTES = 256 * 1024,
    MOST_KEYFRAME_BYTES = 16 << 20,
    LEAST_STRIDE = 64,
};

/* JSON values with commas between them. The last may not have come in whole yet. */
struct json_list {
    struct buffer text;
    struct buffer ends; /* a size_t for each value that has been found */
};

struct frames {
    char *id;
    const struct game *game;
    struct settings settings;
    char *seed;                  /* NULL for a record that has none */
    json_t *setup;               /* or NULL */
    struct buffer seats;         /* the fields "players" and "budgets" */
    struct buffer status;        /* "open", "usage", "result", "summary" and "seed" */
    struct buffer voided_status; /* the same, should the host void it; empty until it is over */
    int64_t opening_turns;
    const char *warning;
    struct json_list events;
    struct json_list times; /* one for each turn */

    void *head; /* the state after every event that has been found */
    size_t state_size;
    /* The state at every `stride`-th frame, so that a frame is never far from one. */
    struct buffer keyframes;
    size_t stride;
};

static size_t json_list_count(const struct json_list *json_list)
{
    return json_list->ends.length / sizeof(size_t);
}

static size_t json_list_start(const struct json_list *json_list, size_t index)
{
    return index == 0 ? 0 : ((const size_t *)json_list->ends.bytes)[index - 1] + 1;
}

static struct span json_list_item(const struct json_list *json_list, size_t index)
{
    size_t start = json_list_start(json_list, index);
    return (struct span){json_list->text.bytes + start,
                         json_list_start(json_list, index + 1) - 1 - start};
}

static void json_list_mark_end(struct json_list *json_list, size_t end)
{
    buffer_append(&json_list->ends, &end, sizeof end);
}

/* Stops before a comma, so that no number is cut. False if some is left. */
static bool json_list_copy(struct json_list *json_list, const struct buffer *source)
{
    size_t length = source->length - json_list->text.length;
    if (length == 0)
        return true;
    const char *fresh = source->bytes + json_list->text.length;
    const char *comma = length > MOST_COPIED_BYTES ? memrchr(fresh, ',', MOST_COPIED_BYTES) : NULL;
    buffer_append(&json_list->text, fresh, comma ? (size_t)(comma - fresh) : length);
    return !comma;
}

static void json_list_free(struct json_list *json_list)
{
    buffer_free(&json_list->text);
    buffer_free(&json_list->ends);
}

static struct frames *frames_new(const char *id, const struct game *game,
                                 const struct settings *settings, const char *seed)
{
    struct frames *frames = alloc_zeroed(1, sizeof *frames);
    frames->id = alloc_text(id);
    frames->game = game;
    frames->settings = *settings;
    frames->seed = seed ? alloc_text(seed) : NULL;
    frames->state_size = game->state_size(settings);
    frames->stride = LEAST_STRIDE + game_most_turns(game, settings) /
                                        (1 + MOST_KEYFRAME_BYTES / frames->state_size);
    return frames;
}

void frames_free(struct frames *frames)
{
    if (!frames)
        return;
    buffer_free(&frames->seats);
    buffer_free(&frames->status);
    buffer_free(&frames->voided_status);
    for (size_t at = 0; frames->game->release && at < frames->keyframes.length;
         at += frames->state_size)
        frames->game->release(frames->keyframes.bytes + at);
    buffer_free(&frames->keyframes);
    json_list_free(&frames->events);
    json_list_free(&frames->times);
    game_free_state(frames->game, frames->head);
    json_decref(frames->setup);
    free(frames->seed);
    free(frames->id);
    free(frames);
}

const char *frames_id(const struct frames *frames)
{
    return frames->id;
}

bool frames_has_result(const struct frames *frames)
{
    return frames->voided_status.length > 0;
}

size_t frames_bytes(const struct frames *frames)
{
    return frames->events.text.capacity + frames->events.ends.capacity +
           frames->times.text.capacity + frames->times.ends.capacity + frames->keyframes.capacity +
           frames->state_size;
}

struct frames *frames_of_match(const struct match *match)
{
    const struct timeline *timeline = match->timeline;
    struct frames *frames =
        frames_new(match->id, timeline->game, &timeline->settings, timeline->seed);
    frames->opening_turns = match->opening_turns;
    frames->setup = json_incref(timeline->setup);
    writer_key(&frames->seats, "players");
    writer_begin_array(&frames->seats);
    for (unsigned seat = 0; seat < timeline->players; seat++)
        writer_string(&frames->seats, match->seats[seat].name);
    writer_end_array(&frames->seats);
    writer_key(&frames->seats, "budgets");
    writer_begin_array(&frames->seats);
    for (unsigned seat = 0; seat < timeline->players; seat++)
        budget_write(&match->seats[seat].budget, &frames->seats);
    writer_end_array(&frames->seats);
    return frames;
}

static void write_usage(struct usage usage, struct buffer *out)
{
    writer_begin_object(out);
    budget_write_ms(out, "cpu_ms", usage.cpu_ms);
    budget_write_megabytes(out, "memory_mb", usage.memory_kb);
    writer_end_object(out);
}

void frames_write_summary(const struct result *result, const struct game *game, struct buffer *out)
{
    struct buffer text = {0};
    result_summarise(result, game, &text);
    writer_string_field(out, "summary", buffer_text(&text));
    buffer_free(&text);
}

void frames_void_result(struct result *result)
{
    result->reason = RESULT_VOID;
    result->detail = VOIDED_BY_HOST;
    for (unsigned seat = 0; seat < result->players; seat++)
        result->seats[seat].rank = 1;
}

static void write_result(const struct game *game, const struct result *result, const char *seed,
                         struct buffer *out)
{
    writer_key(out, "open");
    writer_null(out);
    writer_key(out, "usage");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result->players; seat++)
        write_usage(result->seats[seat].usage, out);
    writer_end_array(out);
    writer_key(out, "result");
    result_write(result, out);
    frames_write_summary(result, game, out);
    writer_string_field(out, "seed", seed);
}

static void write_ending(struct frames *frames, const struct result *whole,
                         struct audience audience)
{
    const char *seed = audience_seed(audience, frames->seed);
    struct result result;
    audience_result(audience, whole, &result);
    write_result(frames->game, &result, seed, &frames->status);
    frames_void_result(&result);
    write_result(frames->game, &result, seed, &frames->voided_status);
}

static void write_time_left(const char *key, int64_t limit_ms, int64_t passed_ns,
                            struct buffer *out)
{
    budget_write_ms(out, key, budget_left(limit_ms, passed_ns / NS_PER_MS));
}

/* Neither shows in the events until that seat's turn comes. */
static void write_absent(const struct match *match, int64_t now_ns, struct buffer *out)
{
    writer_key(out, "absent");
    writer_begin_array(out);
    for (unsigned i = 0; i < match->timeline->players; i++) {
        const struct match_seat *seat = &match->seats[i];
        bool is_away = seat->verdict == VERDICT_OK && seat->away_since_ns != MATCH_NEVER;
        if (!is_away && seat->verdict != VERDICT_RESIGNED)
            continue;
        writer_begin_object(out);
        writer_integer_field(out, "seat", i);
        if (is_away)
            write_time_left("left_ms", match->grace_ms, now_ns - seat->away_since_ns, out);
        else
            budget_write_ms(out, "left_ms", NO_LIMIT);
        writer_end_object(out);
    }
    writer_end_array(out);
}

static void write_progress(const struct match *match, int64_t now_ns, struct buffer *out)
{
    writer_key(out, "open");
    if (match->phase == MATCH_PLAYING) {
        unsigned seat = timeline_seat_to_move(match->timeline);
        writer_begin_object(out);
        writer_integer_field(out, "turn", timeline_turn(match->timeline));
        writer_integer_field(out, "seat", seat);
        writer_integer_field(out, "ms", clocks_billed_ns(match, seat, now_ns, 0) / NS_PER_MS);
        bool can_idle = match->idle_ms > 0 && match->seats[seat].budget.wall_ms == NO_LIMIT;
        write_time_left("idle_left_ms", can_idle ? match->idle_ms : NO_LIMIT,
                        now_ns - match->asked_at_ns, out);
        writer_end_object(out);
    } else {
        writer_null(out);
    }
    write_absent(match, now_ns, out);
    writer_key(out, "usage");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        write_usage(match->seats[seat].usage, out);
    writer_end_array(out);
    writer_key(out, "result");
    writer_null(out);
    writer_string_field(out, "summary", NULL);
    writer_string_field(out, "seed", NULL);
}

bool frames_follow(struct frames *frames, const struct match *match, int64_t now_ns,
                   struct audience audience)
{
    frames->status.length = 0;
    frames->voided_status.length = 0;
    if (match->phase == MATCH_OVER) {
        struct result result;
        match_result(match, &result);
        write_ending(frames, &result, audience);
    } else {
        write_progress(match, now_ns, &frames->status);
    }
    bool has_times = json_list_copy(&frames->times, &match->turn_times);
    return json_list_copy(&frames->events, &match->timeline->events) && has_times;
}

static void add_keyframe(struct frames *frames)
{
    buffer_append(&frames->keyframes, frames->head, frames->state_size);
    if (frames->game->retain)
        frames->game->retain(frames->head);
}

static void play_event(const struct frames *frames, void *state, const json_t *event)
{
    /* Only the referee's own events come here, or those of a record that was verified. */
    struct error unexpected;
    game_follow_event(frames->game, state, event, &unexpected);
}

static bool apply_next_event(struct frames *frames)
{
    struct json_list *events = &frames->events;
    size_t start = json_list_start(events, json_list_count(events));
    if (start >= events->text.length)
        return false;
    json_error_t end;
    json_t *event = json_loadb(events->text.bytes + start, events->text.length - start,
                               JSON_DISABLE_EOF_CHECK, &end);
    if (!event)
        return false;
    play_event(frames, frames->head, event);
    json_decref(event);
    json_list_mark_end(events, start + (size_t)end.position);
    if (json_list_count(events) % frames->stride == 0)
        add_keyframe(frames);
    return true;
}

void frames_update(struct frames *frames)
{
    if (!frames->head) {
        frames->head =
            timeline_first_state(frames->game, &frames->settings, frames->seed, frames->setup);
        add_keyframe(frames);
    }
    while (apply_next_event(frames))
        continue;
    struct json_list *times = &frames->times;
    for (size_t start;
         (start = json_list_start(times, json_list_count(times))) < times->text.length;)
        json_list_mark_end(times, start + strcspn(buffer_text(&times->text) + start, ","));
}

const char *frames_record_id(const json_t *record)
{
    const char *id = fields_text(record, "match");
    return id && *id && id[strspn(id, ID_CHARACTERS)] == '\0' ? id : "1";
}

const char *frames_record_warning(const struct recorded *record)
{
    if (!record->seed)
        return "the record's seed was withheld, so a change that leaves a legal game would not "
               "show";
    if (!json_object_get(record->root, "digest"))
        return "the record's digest is missing, so a change that leaves a legal game would not "
               "show";
    return NULL;
}

/* Verifying does not cover what was measured, so a time may be anything. */
static void copy_times(const json_t *record, struct buffer *out)
{
    const json_t *times = json_object_get(json_object_get(record, "measured"), "turn_ms");
    for (size_t i = 0; i < json_array_size(times); i++) {
        const json_t *time = json_array_get(times, i);
        writer_json(out, json_is_number(time) ? time : NULL);
    }
}

static void copy_seats(const json_t *record, const struct result *result, struct buffer *out)
{
    writer_key(out, "players");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result->players; seat++)
        writer_string(out, result->seats[seat].name);
    writer_end_array(out);
    writer_key(out, "budgets");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result->players; seat++) {
        struct budget budget;
        struct error ignored;
        const json_t *stated = json_array_get(json_object_get(record, "budgets"), seat);
        if (!fields_read_budget(stated, &budget, &ignored))
            budget = (struct budget){NO_LIMIT, NO_LIMIT, NO_LIMIT};
        budget_write(&budget, out);
    }
    writer_end_array(out);
}

struct frames *frames_of_record(const struct recorded *record, struct audience audience,
                                struct error *err)
{
    struct result result;
    if (!replay_verify(record, &result, err))
        return NULL;
    struct frames *frames =
        frames_new(frames_record_id(record->root), record->game, &record->settings, record->seed);
    frames->opening_turns = json_integer_value(json_object_get(record->root, "opening_turns"));
    frames->warning = frames_record_warning(record);
    copy_seats(record->root, &result, &frames->seats);
    write_ending(frames, &result, audience);
    for (size_t i = 0; i < json_array_size(record->events); i++)
        writer_json(&frames->events.text, json_array_get(record->events, i));
    copy_times(record->root, &frames->times.text);
    frames->setup = json_incref(json_object_get(record->root, "setup"));
    frames_update(frames);
    return frames;
}

/* The caller frees it. */
static void *copy_keyframe(const struct frames *frames, size_t index)
{
    return game_copy_state(frames->game, &frames->settings,
                           frames->keyframes.bytes + index * frames->state_size);
}

void frames_write_match(const struct frames *frames, struct buffer *out)
{
    void *opening = copy_keyframe(frames, 0);
    writer_begin_object(out);
    writer_string_field(out, "match", frames->id);
    writer_string_field(out, "game", frames->game->name);
    if (frames->game->description) {
        writer_key(out, "rules");
        writer_json(out, frames->game->description);
    }
    writer_key(out, "settings");
    settings_write(frames->game, &frames->settings, out);
    writer_key(out, "setup");
    game_write_setup(frames->game, opening, out);
    writer_key(out, "scene");
    writer_begin_object(out);
    if (frames->game->write_scene)
        frames->game->write_scene(opening, out);
    writer_end_object(out);
    writer_string_field(out, "warning", frames->warning);
    writer_raw(out, frames->seats.bytes, frames->seats.length);
    writer_end_object(out);
    game_free_state(frames->game, opening);
}

static void write_caption(const struct frames *frames, const json_t *event, struct buffer *out)
{
    struct buffer text = {0};
    if (fields_text(event, "forfeit"))
        buffer_printf(&text, "forfeits: %s", fields_text(event, "forfeit"));
    else if (event)
        frames->game->describe_event(event, &text);
    if (json_object_get(event, "action") &&
        json_integer_value(json_object_get(event, "turn")) <= frames->opening_turns)
        buffer_append_text(&text, " (an opening move, set by the referee)");
    writer_string_field(out, "text", event ? buffer_text(&text) : NULL);
    buffer_free(&text);
}

static void write_time(const struct frames *frames, const json_t *event, struct buffer *out)
{
    json_int_t turn = json_integer_value(json_object_get(event, "turn"));
    writer_key(out, "ms");
    if (turn < 1 || (size_t)turn > json_list_count(&frames->times)) {
        writer_null(out);
        return;
    }
    struct span time = json_list_item(&frames->times, (size_t)turn - 1);
    writer_raw(out, time.bytes, time.length);
}

/* `event` is NULL for the opening. */
static void write_frame(const struct frames *frames, const json_t *event, const void *state,
                        struct buffer *out)
{
    writer_begin_object(out);
    writer_key(out, "event");
    writer_json(out, event);
    write_caption(frames, event, out);
    write_time(frames, event, out);
    writer_key(out, "state");
    game_write_state(frames->game, state, out);
    writer_key(out, "scene");
    writer_begin_object(out);
    if (frames->game->write_event_scene && (event || !frames->game->rules))
        frames->game->write_event_scene(state, event, out);
    writer_end_object(out);
    writer_end_object(out);
}

static void write_run(const struct frames *frames, size_t from, size_t end, size_t most_bytes,
                      struct buffer *out)
{
    size_t began_at = out->length;
    size_t keyframe = from == 0 ? 0 : (from - 1) / frames->stride;
    void *state = copy_keyframe(frames, keyframe);
    if (from == 0)
        write_frame(frames, NULL, state, out);
    for (size_t frame = keyframe * frames->stride + 1;
         frame < end && out->length - began_at < most_bytes; frame++) {
        struct span text = json_list_item(&frames->events, frame - 1);
        json_t *event = json_loadb(text.bytes, text.length, 0, NULL);
        play_event(frames, state, event);
        json_object_del(event, "changes"); /* the frame has what they led to */
        if (frame >= from)
            write_frame(frames, event, state, out);
        json_decref(event);
    }
    game_free_state(frames->game, state);
}

void frames_write_counts(enum stored_status status, struct buffer *out)
{
    writer_key(out, "counts");
    if (status == STORED_NOWHERE)
        writer_null(out);
    else
        writer_bool(out, status == STORED_COUNTING);
}

void frames_write(const struct frames *frames, enum stored_status status, uint64_t from,
                  uint64_t limit, size_t most_bytes, struct buffer *out)
{
    size_t total = json_list_count(&frames->events) + 1;
    writer_begin_object(out);
    writer_integer_field(out, "total", (int64_t)total);
    writer_integer_field(out, "from", (int64_t)from);
    writer_key(out, "frames");
    writer_begin_array(out);
    if (from < total && limit > 0)
        write_run(frames, from, limit < total - from ? from + limit : total, most_bytes, out);
    writer_end_array(out);
    const struct buffer *fields =
        status == STORED_VOIDED ? &frames->voided_status : &frames->status;
    writer_raw(out, fields->bytes, fields->length);
    frames_write_counts(status, out);
    writer_end_object(out);
}
