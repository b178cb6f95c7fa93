/* The answers about a match's frames. Each frame is rebuilt from the keyframe before it. */
#include "referee/web/frames_internal.h"

#include "common/base/writer.h"
#include "protocol/fields.h"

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
        frames_play_event(frames, state, event);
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
