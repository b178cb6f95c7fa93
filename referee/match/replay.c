#include "referee/match/replay.h"

#include "common/base/writer.h"
#include "common/games/follow.h"
#include "protocol/fields.h"
#include "referee/match/timeline_kinds.h"

#include <inttypes.h>

struct replay {
    const struct recorded *record;
    struct timeline *timeline;
    size_t next_event;
    struct shown_rolls rolls; /* in place of the dice, without a seed */
};

static bool read_terms(struct recorded *record, struct error *err)
{
    const json_t *format = json_object_get(record->root, "format");
    const char *game = fields_text(record->root, "game");
    record->seed = fields_text(record->root, "seed");
    record->events = json_object_get(record->root, "events");
    if (json_integer_value(format) > RECORD_FORMAT)
        return error_set(err, ERROR_INPUT, "it has format %lld; use a newer referee to read it",
                         json_integer_value(format));
    bool has_seed_field = record->seed || json_is_null(json_object_get(record->root, "seed"));
    if (json_integer_value(format) < 1 || !game || !has_seed_field ||
        !json_is_array(record->events))
        return error_set(err, ERROR_INPUT,
                         "it is not a record, which has a format, a game, a seed and events; "
                         "`referee play --record FILE` writes one");
    record->game = game_of_message(record->root, err);
    return record->game &&
           settings_from_json(record->game, json_object_get(record->root, "settings"),
                              &record->settings, err);
}

bool recorded_parse(struct span text, struct recorded *record, struct error *err)
{
    json_error_t problem;
    *record = (struct recorded){
        .root = json_loadb(text.bytes, text.length, JSON_REJECT_DUPLICATES, &problem),
    };
    if (!record->root && json_error_code(&problem) == json_error_end_of_input_expected)
        return error_set(err, ERROR_INPUT,
                         "more follows the record, at line %d; give one record at a time",
                         problem.line);
    if (!record->root)
        return error_set(err, ERROR_INPUT,
                         "it is not a record, which is one JSON object (line %d: %s); "
                         "`referee play --record FILE` writes one",
                         problem.line, problem.text);
    if (read_terms(record, err))
        return true;
    recorded_free(record);
    return false;
}

void recorded_free(struct recorded *record)
{
    json_decref(record->root);
    record->root = NULL;
}

bool recorded_read_setup(const struct recorded *record, void *state, struct error *err)
{
    return (record->seed && record->game->rules) || !record->game->read_setup ||
           record->game->read_setup(state, json_object_get(record->root, "setup"), err);
}

/* Like json_equal, but 7.0 is 7, and `claimed` may have fields that a later version added. */
static bool agrees(const json_t *truth, const json_t *claimed)
{
    if (json_is_number(truth))
        return json_is_number(claimed) && json_number_value(truth) == json_number_value(claimed);
    if (json_is_array(truth)) {
        bool same = json_is_array(claimed) && json_array_size(truth) == json_array_size(claimed);
        for (size_t i = 0; same && i < json_array_size(truth); i++)
            same = agrees(json_array_get(truth, i), json_array_get(claimed, i));
        return same;
    }
    if (!json_is_object(truth))
        return json_equal(truth, claimed);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)truth, key, value) {
        if (!agrees(value, json_object_get(claimed, key)))
            return false;
    }
    return json_is_object(claimed);
}

static bool report_difference(const char *what, const json_t *truth, const json_t *claimed,
                              struct error *err)
{
    AUTO(buffer) text = {0};
    buffer_printf(&text, "%s is recorded as ", what);
    if (claimed)
        fields_quote_json(&text, claimed);
    else
        buffer_append_text(&text, "missing");
    buffer_append_text(&text, ", but the replay gives ");
    fields_quote_json(&text, truth);
    return error_set(err, ERROR_INPUT, "%s", buffer_text(&text));
}

/* A list of objects is too long to quote, so only its first differing item is shown. */
static bool report_field(const char *key, const json_t *truth, const json_t *claimed,
                         struct error *err)
{
    char what[64];
    if (!json_is_object(json_array_get(truth, 0)) || !json_is_array(claimed)) {
        snprintf(what, sizeof what, "\"%s\"", key);
        return report_difference(what, truth, claimed, err);
    }
    for (size_t i = 0; i < json_array_size(truth); i++) {
        if (!agrees(json_array_get(truth, i), json_array_get(claimed, i))) {
            snprintf(what, sizeof what, "item %zu of \"%s\"", i + 1, key);
            return report_difference(what, json_array_get(truth, i), json_array_get(claimed, i),
                                     err);
        }
    }
    return error_set(err, ERROR_INPUT, "\"%s\" has %zu items, but the replay gives %zu", key,
                     json_array_size(claimed), json_array_size(truth));
}

/* Compares two objects, and names the first field that differs. */
static bool expect_fields(const json_t *truth, const json_t *claimed, struct error *err)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)truth, key, value) {
        const json_t *field = json_object_get(claimed, key);
        if (!agrees(value, field))
            return report_field(key, value, field, err);
    }
    return true;
}

static bool expect_written(const struct buffer *written, const json_t *claimed, struct error *err)
{
    json_auto_t *truth = json_loadb(written->bytes, written->length, 0, NULL);
    return expect_fields(truth, claimed, err);
}

static const json_t *event_at(const struct replay *replay, size_t index)
{
    return json_array_get(replay->record->events, index);
}

static json_int_t turn_of(const json_t *event)
{
    return json_integer_value(json_object_get(event, "turn"));
}

/* Exactly, because whoever shows a verified event would believe an added "forfeit" or roll. */
static bool expect_event(const json_t *truth, const json_t *claimed, struct error *err)
{
    return expect_fields(truth, claimed, err) &&
           (json_equal(truth, claimed) || report_difference("the event", truth, claimed, err));
}

/* Holds the events that the timeline wrote from `offset` on against the record's next ones. */
static bool expect_events(struct replay *replay, size_t offset, struct error *err)
{
    const struct buffer *events = &replay->timeline->events;
    if (offset == events->length)
        return error_set(err, ERROR_INPUT, "this event cannot happen there");
    while (offset < events->length) {
        json_error_t end;
        offset += events->bytes[offset] == ',';
        json_auto_t *truth = json_loadb(events->bytes + offset, events->length - offset,
                                        JSON_DISABLE_EOF_CHECK, &end);
        bool holds = expect_event(truth, event_at(replay, replay->next_event++), err);
        if (!holds)
            return false;
        offset += (size_t)end.position;
    }
    return true;
}

static bool read_verdict(const json_t *event, enum verdict *verdict)
{
    return verdict_parse(fields_text(event, "forfeit"), verdict) && *verdict != VERDICT_OK;
}

static void redo_withdrawal(struct replay *replay)
{
    enum verdict verdicts[GAME_MAX_PLAYERS] = {0};
    json_int_t turn = turn_of(event_at(replay, replay->next_event));
    for (size_t i = replay->next_event;; i++) {
        const json_t *event = event_at(replay, i);
        json_int_t seat = json_integer_value(json_object_get(event, "seat"));
        enum verdict verdict;
        if (!read_verdict(event, &verdict) || turn_of(event) != turn || seat < 0 ||
            seat >= replay->timeline->players)
            break;
        verdicts[seat] = verdict;
    }
    timeline_withdraw(replay->timeline, verdicts);
}

static bool redo_turn(struct timeline *timeline, const json_t *event, struct error *err)
{
    struct recorded_turn turn;
    if (!game_read_turn(timeline->game, timeline->state, event, timeline->chance, &turn, err))
        return false;
    if (turn.is_skipped)
        timeline_open_turn(timeline);
    else
        timeline_play(timeline, turn.move);
    return true;
}

/* Without the rules, an event need only follow from those before it. */
static bool take_next_event(struct replay *replay, struct error *err)
{
    struct timeline *timeline = replay->timeline;
    const json_t *event = event_at(replay, replay->next_event++);
    uint32_t turn = timeline_turn(timeline);
    enum verdict verdict = VERDICT_OK;
    if (json_object_get(event, "forfeit") ? !read_verdict(event, &verdict)
                                          : !json_object_get(event, "action"))
        return error_set(err, ERROR_INPUT, "turn %" PRIu32 " has no action and no verdict", turn);
    if (!game_follow_event(timeline->game, timeline->state, event, err))
        return error_prefix(err, "turn %" PRIu32, turn);
    timeline->forfeits[json_integer_value(json_object_get(event, "seat"))] =
        (struct timeline_forfeit){verdict, (uint32_t)turn_of(event)};
    writer_json(&timeline->events, event);
    return true;
}

static bool redo_next_event(struct replay *replay, struct error *err)
{
    struct timeline *timeline = replay->timeline;
    if (!timeline->game->rules)
        return take_next_event(replay, err);
    const json_t *event = event_at(replay, replay->next_event);
    size_t offset = timeline->events.length;
    uint32_t turn = timeline_turn(timeline);
    replay->rolls = shown_rolls_in(timeline->game, event);
    enum verdict verdict;
    bool redone = true;
    if (!read_verdict(event, &verdict))
        redone = redo_turn(timeline, event, err);
    else if (game_is_outside_turns(timeline->state, event))
        redo_withdrawal(replay);
    else
        timeline_forfeit(timeline, verdict);
    return (shown_rolls_check(&replay->rolls, err) && redone &&
            expect_events(replay, offset, err)) ||
           error_prefix(err, "turn %" PRIu32, turn);
}

static bool expect_part(const struct replay *replay, const char *key,
                        void (*write)(const struct game *, const void *, struct buffer *),
                        struct error *err)
{
    AUTO(buffer) truth = {0};
    write(replay->timeline->game, replay->timeline->state, &truth);
    bool holds = expect_written(&truth, json_object_get(replay->record->root, key), err);
    return holds || error_prefix(err, "in its %s", key);
}

static bool expect_judgement(const struct result *truth, const json_t *claimed, struct error *err)
{
    struct buffer written = {0};
    result_write(truth, &written);
    json_auto_t *json = json_loadb(written.bytes, written.length, 0, NULL);
    buffer_free(&written);

    static const char *const judged_fields[] = {"rank", "score", "verdict"};
    bool holds = true;
    for (unsigned seat = 0; holds && seat < truth->players; seat++) {
        const json_t *own = json_array_get(json_object_get(json, "seats"), seat);
        const json_t *theirs = json_array_get(json_object_get(claimed, "seats"), seat);
        for (size_t i = 0; holds && i < COUNT_OF(judged_fields); i++) {
            const char *key = judged_fields[i];
            char what[64];
            snprintf(what, sizeof what, "the %s of seat %u", key, seat);
            holds = agrees(json_object_get(own, key), json_object_get(theirs, key)) ||
                    report_difference(what, json_object_get(own, key), json_object_get(theirs, key),
                                      err);
        }
    }
    json_object_del(json, "seats");
    holds = holds && expect_fields(json, claimed, err);
    return holds || error_prefix(err, "in its result");
}

static bool expect_result(const struct replay *replay, struct result *result, struct error *err)
{
    const struct timeline *timeline = replay->timeline;
    const json_t *claimed = json_object_get(replay->record->root, "result");
    if (!result_read(claimed, result, err))
        return false;
    if (result->players != timeline->players)
        return error_set(err, ERROR_INPUT, "its result has %u seats, but the game has %u",
                         result->players, timeline->players);
    /* A match can be void at any point: also after its last move, until the meters are read. */
    if (!game_is_over(timeline->state) && !result_is_void(result))
        return error_set(err, ERROR_INPUT, "its events stop before the game is over");
    struct result truth = *result;
    timeline_judge(timeline, result_is_void(result), &truth);
    return expect_judgement(&truth, claimed, err);
}

/* Catches the edits that leave a legal game behind, such as two moves that change places. */
static bool expect_digest(const struct replay *replay, const struct result *result,
                          struct error *err)
{
    if (!replay->record->seed)
        return true;
    const json_t *claimed = json_object_get(replay->record->root, "digest");
    char digest[DIGEST_TEXT_SIZE];
    record_digest(replay->timeline, result, digest);
    if (!claimed || (json_is_string(claimed) && strcmp(json_string_value(claimed), digest) == 0))
        return true;
    return error_set(err, ERROR_INPUT,
                     "it shows a legal game, but not the one that its digest was made from: a "
                     "move, a name, a setting, the seed or the reason was changed");
}

static struct replay begin(const struct recorded *record)
{
    struct timeline *timeline = timeline_new(record->game, &record->settings, record->seed);
    json_t *setup = json_object_get(record->root, "setup");
    if (!record->game->rules && json_object_size(setup) > 0)
        timeline->setup = json_incref(setup);
    return (struct replay){.record = record, .timeline = timeline};
}

bool replay_verify(const struct recorded *record, struct result *result, struct error *err)
{
    struct replay replay = begin(record);
    if (!record->seed)
        replay.timeline->chance = &replay.rolls.chance;
    bool holds = recorded_read_setup(record, replay.timeline->state, err) &&
                 expect_part(&replay, "setup", game_write_setup, err);
    while (holds && event_at(&replay, replay.next_event))
        holds = redo_next_event(&replay, err);
    holds = holds && expect_result(&replay, result, err) &&
            expect_part(&replay, "state", game_write_state, err) &&
            expect_digest(&replay, result, err);
    timeline_free(replay.timeline);
    return holds;
}

static bool check_seed(const struct recorded *record, struct error *err)
{
    return record->seed ||
           error_set(err, ERROR_INPUT,
                     "its seed was withheld, so it cannot be played on; `referee export` gives "
                     "staff the whole record");
}

static struct timeline *ask_rules_for(const struct recorded *record, size_t event_count)
{
    struct timeline *timeline = timeline_new(record->game, &record->settings, record->seed);
    asked_timeline_repeat(timeline, record->events, event_count,
                          json_object_get(record->root, "hidden_actions"));
    return timeline;
}

struct timeline *replay_whole(const struct recorded *record, struct error *err)
{
    return check_seed(record, err) ? ask_rules_for(record, json_array_size(record->events)) : NULL;
}

bool replay_compare(const struct recorded *record, const struct timeline *timeline,
                    struct error *err)
{
    struct replay replay = {.record = record, .timeline = (struct timeline *)timeline};
    const json_t *setup = json_object_get(record->root, "setup");
    if (json_object_size(setup) > 0 && !expect_event(timeline->setup, setup, err))
        return error_prefix(err, "in its setup");
    if (json_array_size(record->events) > 0 && !expect_events(&replay, 0, err))
        return error_prefix(err, "event %zu", replay.next_event);
    return !event_at(&replay, replay.next_event) ||
           error_set(err, ERROR_INPUT, "it has more events than the rules give");
}

struct timeline *replay_until(const struct recorded *record, uint32_t turn, struct error *err)
{
    if (!check_seed(record, err))
        return NULL;
    struct replay replay = begin(record);
    struct timeline *timeline = replay.timeline;
    bool holds = recorded_read_setup(record, timeline->state, err);
    while (holds && timeline_turn(timeline) < turn && event_at(&replay, replay.next_event))
        holds = redo_next_event(&replay, err);
    if (holds && (timeline_turn(timeline) != turn || game_is_over(timeline->state)))
        holds = error_set(err, ERROR_INPUT, "it has no turn %" PRIu32 ": its last is turn %" PRIu32,
                          turn, timeline_turn(timeline) - 1);
    if (holds && record->game->rules)
        return timeline;
    timeline_free(timeline);
    return holds ? ask_rules_for(record, replay.next_event) : NULL;
}

bool replay_measure(const struct recorded *record, const struct measures *measures,
                    struct readings *readings, struct error *err)
{
    struct timeline *timeline = timeline_new(record->game, &record->settings, record->seed);
    void *state = timeline->state;
    *readings = (struct readings){0};
    bool holds = record->seed && record->game->rules;
    for (size_t i = 0; holds && i < json_array_size(record->events); i++) {
        const json_t *event = json_array_get(record->events, i);
        if (!game_is_outside_turns(state, event))
            measures_read_turn(measures, state, readings);
        holds = game_apply_event(record->game, state, event, timeline->chance, err);
    }
    holds = holds && game_is_over(state);
    if (holds)
        measures_read_end(measures, state, readings);
    timeline_free(timeline);
    return holds || error_set(err, ERROR_INPUT, "its events do not make a whole game");
}
