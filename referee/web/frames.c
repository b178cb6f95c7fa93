#include "referee/web/frames_internal.h"

#include "common/base/writer.h"
#include "common/games/follow.h"
#include "protocol/fields.h"
#include "protocol/result_text.h"
#include "referee/match/clocks.h"

#include <stdlib.h>

#define ID_CHARACTERS "0123456789abcdefghijklmnopqrstuvwxyz"

enum {
    MOST_KEYFRAME_BYTES = 16 << 20,
    LEAST_STRIDE = 64,
};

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

void frames_play_event(const struct frames *frames, void *state, const json_t *event)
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
    frames_play_event(frames, frames->head, event);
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
