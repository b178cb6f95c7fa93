#include "referee/match/record.h"

#include "common/base/writer.h"

void record_digest(const struct timeline *timeline, const struct result *result,
                   char hexadecimal[static DIGEST_TEXT_SIZE])
{
    AUTO(buffer) settings = {0};
    settings_write(timeline->game, &timeline->settings, &settings);

    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, timeline->game->name);
    digest_add_text(&digest, buffer_text(&settings));
    digest_add_text(&digest, timeline->seed);
    digest_add_text(&digest, result->reason);
    for (unsigned seat = 0; seat < result->players; seat++)
        digest_add_text(&digest, result->seats[seat].name);
    if (timeline->game->description) {
        AUTO(buffer) rules = {0};
        writer_json(&rules, timeline->game->description);
        writer_json(&rules, timeline->setup);
        digest_add_text(&digest, buffer_text(&rules));
    }
    digest_add_bytes(&digest, timeline->events.bytes, timeline->events.length);
    digest_end(&digest, hexadecimal);
}

static void write_array(struct buffer *out, const char *key, const char *items, size_t length)
{
    writer_key(out, key);
    writer_begin_array(out);
    writer_raw(out, items, length);
    writer_end_array(out);
}

static void write_terms(const struct match *match, struct buffer *out)
{
    const struct timeline *timeline = match->timeline;
    writer_string_field(out, "game", timeline->game->name);
    if (timeline->game->description) {
        writer_key(out, "rules");
        writer_json(out, timeline->game->description);
    }
    writer_key(out, "settings");
    settings_write(timeline->game, &timeline->settings, out);
    writer_string_field(out, "seed", timeline->seed);
    writer_key(out, "budgets");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < timeline->players; seat++)
        budget_write(&match->seats[seat].budget, out);
    writer_end_array(out);
    if (match->opening_turns > 0)
        writer_integer_field(out, "opening_turns", match->opening_turns);
}

static void write_course(const struct match *match, struct buffer *out)
{
    const struct timeline *timeline = match->timeline;
    writer_key(out, "setup");
    if (timeline->setup)
        writer_json(out, timeline->setup);
    else
        game_write_setup(timeline->game, timeline->state, out);
    write_array(out, "events", timeline->events.bytes, timeline->events.length);
    if (timeline->hidden_actions.length > 0) {
        writer_key(out, "hidden_actions");
        writer_begin_object(out);
        writer_raw(out, timeline->hidden_actions.bytes, timeline->hidden_actions.length);
        writer_end_object(out);
    }
    writer_key(out, "state");
    game_write_state(timeline->game, timeline->state, out);

    struct result result;
    match_result(match, &result);
    writer_key(out, "result");
    result_write(&result, out);
    char digest[DIGEST_TEXT_SIZE];
    record_digest(timeline, &result, digest);
    writer_string_field(out, "digest", digest);
}

void record_write(const struct match *match, const struct record_context *context,
                  struct buffer *out)
{
    writer_begin_object(out);
    writer_integer_field(out, "format", RECORD_FORMAT);
    writer_string_field(out, "version", REFEREE_VERSION);
    writer_string_field(out, "match", match->id);
    write_terms(match, out);
    write_array(out, "entries", context->entries.bytes, context->entries.length);
    write_course(match, out);
    writer_key(out, "measured");
    writer_begin_object(out);
    writer_raw(out, context->measured.bytes, context->measured.length);
    write_array(out, "turn_ms", match->turn_times.bytes, match->turn_times.length);
    writer_end_object(out);
    writer_end_object(out);
    buffer_append_char(out, '\n');
}
