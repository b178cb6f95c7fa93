#include "referee/web/film.h"

#include "common/base/writer.h"
#include "common/games/follow.h"
#include "protocol/fields.h"
#include "referee/match/clocks.h"

#include <stdlib.h>

#define ID_CHARACTERS "0123456789abcdefghijklmnopqrstuvwxyz"

enum {
    MOST_COPIED_BYTES = 256 * 1024,
    MOST_STILL_BYTES = 16 << 20,
    LEAST_STRIDE = 64,
};

/* JSON values with commas between them. The last may not have come in whole yet. */
struct reel {
    struct buffer text;
    struct buffer ends; /* a size_t for each value that has been found */
};

struct film {
    char *id;
    const struct game *game;
    struct settings settings;
    char *seed;           /* NULL for a record that has none */
    struct buffer cast;   /* the fields "players" and "budgets" */
    struct buffer status; /* "open", "usage", "result" and "seed" */
    struct reel events;
    struct reel times; /* one for each turn */

    void *head; /* the state after every event that has been found */
    size_t state_size;
    /* The state at every `stride`-th frame, so that a frame is never far from one. */
    struct buffer stills;
    size_t stride;
};

static size_t reel_count(const struct reel *reel)
{
    return reel->ends.length / sizeof(size_t);
}

static size_t reel_start(const struct reel *reel, size_t index)
{
    return index == 0 ? 0 : ((const size_t *)reel->ends.bytes)[index - 1] + 1;
}

static struct span reel_item(const struct reel *reel, size_t index)
{
    size_t start = reel_start(reel, index);
    return (struct span){reel->text.bytes + start, reel_start(reel, index + 1) - 1 - start};
}

static void reel_mark_end(struct reel *reel, size_t end)
{
    buffer_append(&reel->ends, &end, sizeof end);
}

/* Stops before a comma, so that no number is cut. False if some is left. */
static bool reel_copy(struct reel *reel, const struct buffer *source)
{
    size_t length = source->length - reel->text.length;
    if (length == 0)
        return true;
    const char *fresh = source->bytes + reel->text.length;
    const char *comma = length > MOST_COPIED_BYTES ? memrchr(fresh, ',', MOST_COPIED_BYTES) : NULL;
    buffer_append(&reel->text, fresh, comma ? (size_t)(comma - fresh) : length);
    return !comma;
}

static void reel_free(struct reel *reel)
{
    buffer_free(&reel->text);
    buffer_free(&reel->ends);
}

static struct film *film_new(const char *id, const struct game *game,
                             const struct settings *settings, const char *seed)
{
    struct film *film = alloc_zeroed(1, sizeof *film);
    film->id = alloc_text(id);
    film->game = game;
    film->settings = *settings;
    film->seed = seed ? alloc_text(seed) : NULL;
    film->state_size = game->state_size(settings);
    film->stride =
        LEAST_STRIDE + game->most_turns(settings) / (1 + MOST_STILL_BYTES / film->state_size);
    return film;
}

void film_free(struct film *film)
{
    if (!film)
        return;
    buffer_free(&film->cast);
    buffer_free(&film->status);
    buffer_free(&film->stills);
    reel_free(&film->events);
    reel_free(&film->times);
    free(film->head);
    free(film->seed);
    free(film->id);
    free(film);
}

const char *film_id(const struct film *film)
{
    return film->id;
}

size_t film_bytes(const struct film *film)
{
    return film->events.text.capacity + film->events.ends.capacity + film->times.text.capacity +
           film->times.ends.capacity + film->stills.capacity + film->state_size;
}

struct film *film_of_match(const struct match *match)
{
    const struct timeline *timeline = match->timeline;
    struct film *film = film_new(match->id, timeline->game, &timeline->settings, timeline->seed);
    writer_key(&film->cast, "players");
    writer_begin_array(&film->cast);
    for (unsigned seat = 0; seat < timeline->players; seat++)
        writer_string(&film->cast, match->seats[seat].name);
    writer_end_array(&film->cast);
    writer_key(&film->cast, "budgets");
    writer_begin_array(&film->cast);
    for (unsigned seat = 0; seat < timeline->players; seat++)
        budget_write(&match->seats[seat].budget, &film->cast);
    writer_end_array(&film->cast);
    return film;
}

static void write_usage(struct usage usage, struct buffer *out)
{
    writer_begin_object(out);
    budget_write_ms(out, "cpu_ms", usage.cpu_ms);
    budget_write_megabytes(out, "memory_mb", usage.memory_kb);
    writer_end_object(out);
}

static void write_ending(struct film *film, const struct result *whole, struct audience audience)
{
    struct buffer *out = &film->status;
    struct result result;
    audience_result(audience, whole, &result);
    writer_key(out, "open");
    writer_null(out);
    writer_key(out, "usage");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < result.players; seat++)
        write_usage(result.seats[seat].usage, out);
    writer_end_array(out);
    writer_key(out, "result");
    result_write(&result, out);
    writer_string_field(out, "seed", audience_seed(audience, film->seed));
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
        writer_end_object(out);
    } else {
        writer_null(out);
    }
    writer_key(out, "usage");
    writer_begin_array(out);
    for (unsigned seat = 0; seat < match->timeline->players; seat++)
        write_usage(match->seats[seat].usage, out);
    writer_end_array(out);
    writer_key(out, "result");
    writer_null(out);
    writer_string_field(out, "seed", NULL);
}

bool film_follow(struct film *film, const struct match *match, int64_t now_ns,
                 struct audience audience)
{
    film->status.length = 0;
    if (match->phase == MATCH_OVER) {
        struct result result;
        match_result(match, &result);
        write_ending(film, &result, audience);
    } else {
        write_progress(match, now_ns, &film->status);
    }
    bool has_times = reel_copy(&film->times, &match->turn_times);
    return reel_copy(&film->events, &match->timeline->events) && has_times;
}

/* `record` is NULL, or was verified. */
static void set_up(struct film *film, const struct recorded *record)
{
    struct timeline *opening = timeline_new(film->game, &film->settings, film->seed);
    struct error unexpected;
    if (record)
        recorded_read_setup(record, opening->state, &unexpected);
    film->head = opening->state;
    opening->state = NULL;
    timeline_free(opening);
    buffer_append(&film->stills, film->head, film->state_size);
}

static void play_event(const struct film *film, void *state, const json_t *event)
{
    /* Only the referee's own events come here, or those of a record that was verified. */
    struct error unexpected;
    game_follow_event(film->game, state, event, &unexpected);
}

static bool develop_next_event(struct film *film)
{
    struct reel *events = &film->events;
    size_t start = reel_start(events, reel_count(events));
    if (start >= events->text.length)
        return false;
    json_error_t end;
    json_t *event = json_loadb(events->text.bytes + start, events->text.length - start,
                               JSON_DISABLE_EOF_CHECK, &end);
    if (!event)
        return false;
    play_event(film, film->head, event);
    json_decref(event);
    reel_mark_end(events, start + (size_t)end.position);
    if (reel_count(events) % film->stride == 0)
        buffer_append(&film->stills, film->head, film->state_size);
    return true;
}

void film_develop(struct film *film)
{
    if (!film->head)
        set_up(film, NULL);
    while (develop_next_event(film))
        continue;
    struct reel *times = &film->times;
    for (size_t start; (start = reel_start(times, reel_count(times))) < times->text.length;)
        reel_mark_end(times, start + strcspn(buffer_text(&times->text) + start, ","));
}

const char *film_record_id(const json_t *record)
{
    const char *id = fields_text(record, "match");
    return id && *id && id[strspn(id, ID_CHARACTERS)] == '\0' ? id : "1";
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

static void copy_cast(const json_t *record, const struct result *result, struct buffer *out)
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

struct film *film_of_record(const struct recorded *record, struct audience audience,
                            struct error *err)
{
    struct result result;
    if (!replay_verify(record, &result, err))
        return NULL;
    struct film *film =
        film_new(film_record_id(record->root), record->game, &record->settings, record->seed);
    copy_cast(record->root, &result, &film->cast);
    write_ending(film, &result, audience);
    for (size_t i = 0; i < json_array_size(record->events); i++)
        writer_json(&film->events.text, json_array_get(record->events, i));
    copy_times(record->root, &film->times.text);
    set_up(film, record);
    film_develop(film);
    return film;
}

/* The caller frees it. */
static void *copy_still(const struct film *film, size_t index)
{
    void *state = alloc_resize(NULL, 1, film->state_size);
    memcpy(state, film->stills.bytes + index * film->state_size, film->state_size);
    return state;
}

void film_write_match(const struct film *film, struct buffer *out)
{
    void *opening = copy_still(film, 0);
    writer_begin_object(out);
    writer_string_field(out, "match", film->id);
    writer_string_field(out, "game", film->game->name);
    writer_key(out, "settings");
    settings_write(film->game, &film->settings, out);
    writer_key(out, "setup");
    game_write_setup(film->game, opening, out);
    writer_key(out, "scene");
    writer_begin_object(out);
    if (film->game->write_scene)
        film->game->write_scene(opening, out);
    writer_end_object(out);
    writer_raw(out, film->cast.bytes, film->cast.length);
    writer_end_object(out);
    free(opening);
}

static void write_caption(const struct game *game, const json_t *event, struct buffer *out)
{
    struct buffer text = {0};
    if (fields_text(event, "forfeit"))
        buffer_printf(&text, "forfeits: %s", fields_text(event, "forfeit"));
    else if (event)
        game->describe_event(event, &text);
    writer_string_field(out, "text", event ? buffer_text(&text) : NULL);
    buffer_free(&text);
}

static void write_time(const struct film *film, const json_t *event, struct buffer *out)
{
    json_int_t turn = json_integer_value(json_object_get(event, "turn"));
    writer_key(out, "ms");
    if (turn < 1 || (size_t)turn > reel_count(&film->times)) {
        writer_null(out);
        return;
    }
    struct span time = reel_item(&film->times, (size_t)turn - 1);
    writer_raw(out, time.bytes, time.length);
}

/* `event` is NULL for the opening. */
static void write_frame(const struct film *film, const json_t *event, const void *state,
                        struct buffer *out)
{
    writer_begin_object(out);
    writer_key(out, "event");
    writer_json(out, event);
    write_caption(film->game, event, out);
    write_time(film, event, out);
    writer_key(out, "state");
    game_write_state(film->game, state, out);
    writer_key(out, "scene");
    writer_begin_object(out);
    if (event && film->game->write_event_scene)
        film->game->write_event_scene(state, event, out);
    writer_end_object(out);
    writer_end_object(out);
}

static void write_run(const struct film *film, size_t from, size_t end, size_t most_bytes,
                      struct buffer *out)
{
    size_t began_at = out->length;
    size_t still = from == 0 ? 0 : (from - 1) / film->stride;
    void *state = copy_still(film, still);
    if (from == 0)
        write_frame(film, NULL, state, out);
    for (size_t frame = still * film->stride + 1;
         frame < end && out->length - began_at < most_bytes; frame++) {
        struct span text = reel_item(&film->events, frame - 1);
        json_t *event = json_loadb(text.bytes, text.length, 0, NULL);
        play_event(film, state, event);
        if (frame >= from)
            write_frame(film, event, state, out);
        json_decref(event);
    }
    free(state);
}

void film_write_frames(const struct film *film, uint64_t from, uint64_t limit, size_t most_bytes,
                       struct buffer *out)
{
    size_t total = reel_count(&film->events) + 1;
    writer_begin_object(out);
    writer_integer_field(out, "total", (int64_t)total);
    writer_integer_field(out, "from", (int64_t)from);
    writer_key(out, "frames");
    writer_begin_array(out);
    if (from < total && limit > 0)
        write_run(film, from, limit < total - from ? from + limit : total, most_bytes, out);
    writer_end_array(out);
    writer_raw(out, film->status.bytes, film->status.length);
    writer_end_object(out);
}
