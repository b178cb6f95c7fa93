/*
 * Each step is one question and one answer, which brings all that follows from the step. Nothing
 * changes until the whole answer has been found sound, so a match that is void stops cleanly.
 *
 * `events` and `state` get only what a spectator may see. What one seat sees is kept apart.
 */
#include "referee/match/timeline_asked.h"

#include "common/base/changes.h"
#include "common/base/writer.h"
#include "common/games/staff/description.h"
#include "common/games/staff/view.h"
#include "protocol/envelope.h"
#include "protocol/fields.h"

#include <inttypes.h>

enum {
    MOST_EVENTS_MB = 64,
    ACTIONS_QUOTED = 5,
};

static struct asked *asked_in(const struct timeline *timeline)
{
    return CONTAINER_OF(timeline, struct asked, timeline);
}

static void ask(struct asked *asked, enum asked_step step, bool is_a_turn)
{
    asked->step = step;
    asked->timeline.is_waiting = true;
    asked->timeline.is_turn_pending = is_a_turn;
}

static void forget(struct asked *asked)
{
    for (unsigned seat = 0; seat < GAME_MAX_PLAYERS; seat++) {
        json_decref(asked->states[seat]);
        asked->states[seat] = NULL;
        buffer_free(&asked->told[seat]);
    }
    buffer_free(&asked->timeline.events);
    buffer_free(&asked->timeline.hidden_actions);
}

void asked_restart(struct asked *asked)
{
    struct timeline *timeline = &asked->timeline;
    forget(asked);
    game_free_state(timeline->game, timeline->state);
    timeline->state = game_new_state(timeline->game, &timeline->settings);
    ask(asked, ASKED_START, false);
}

static void begin(struct timeline *timeline)
{
    ask(asked_in(timeline), ASKED_START, false);
}

static void release(struct timeline *timeline)
{
    struct asked *asked = asked_in(timeline);
    forget(asked);
    json_decref(asked->answer);
    json_decref(asked->opening.events);
    json_decref(asked->opening.hidden_actions);
    json_decref(timeline->setup);
}

static const json_t *legal_actions(const struct timeline *timeline)
{
    return json_object_get(asked_in(timeline)->answer, "legal");
}

size_t asked_timeline_count_legal(const struct timeline *timeline)
{
    return json_array_size(legal_actions(timeline));
}

static void play(struct timeline *timeline, game_move move)
{
    struct asked *asked = asked_in(timeline);
    asked->move = move;
    asked->action = json_array_get(legal_actions(timeline), move);
    ask(asked, ASKED_PLAY, true);
}

static bool open_turn(struct timeline *timeline)
{
    if (asked_timeline_count_legal(timeline) > 0)
        return true;
    play(timeline, 0);
    return false;
}

/* Like json_equal, but 1.0 is 1. */
static bool is_same(const json_t *one, const json_t *other)
{
    if (json_is_number(one) && json_is_number(other) && json_typeof(one) != json_typeof(other))
        return json_number_value(one) == json_number_value(other);
    if (json_is_array(one) && json_is_array(other)) {
        bool same = json_array_size(one) == json_array_size(other);
        for (size_t i = 0; same && i < json_array_size(one); i++)
            same = is_same(json_array_get(one, i), json_array_get(other, i));
        return same;
    }
    if (!json_is_object(one) || !json_is_object(other))
        return json_equal(one, other);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)one, key, value) {
        if (!is_same(value, json_object_get(other, key)))
            return false;
    }
    return json_object_size(one) == json_object_size(other);
}

static bool read_action(const struct timeline *timeline, const json_t *action, game_move *move,
                        struct error *err)
{
    const json_t *legal = legal_actions(timeline);
    for (*move = 0; *move < json_array_size(legal); ++*move) {
        if (is_same(json_array_get(legal, *move), action))
            return true;
    }
    AUTO(buffer) some = {0};
    for (size_t i = 0; i < json_array_size(legal) && i < ACTIONS_QUOTED; i++) {
        buffer_append_text(&some, i > 0 ? ", " : "");
        fields_quote_json(&some, json_array_get(legal, i));
    }
    return error_set(err, ERROR_INPUT, "that is not among the %zu legal actions: %s%s",
                     json_array_size(legal), buffer_text(&some),
                     json_array_size(legal) > ACTIONS_QUOTED ? ", ..." : "");
}

static void write_changes(const json_t *changes, struct buffer *out)
{
    writer_key(out, "changes");
    if (changes)
        writer_json(out, changes);
    else
        writer_raw(out, "{}", 2);
}

/* Leaves the spectator's last event open. */
static void write_forfeits(struct asked *asked, uint32_t seats)
{
    struct timeline *timeline = &asked->timeline;
    for (; seats; seats &= seats - 1) {
        unsigned seat = (unsigned)__builtin_ctz(seats);
        for (unsigned viewer = 0; viewer < timeline->players; viewer++) {
            timeline_begin_forfeit(timeline, seat, &asked->told[viewer]);
            writer_end_object(&asked->told[viewer]);
        }
        timeline_begin_forfeit(timeline, seat, &timeline->events);
        if (seats & (seats - 1))
            writer_end_object(&timeline->events);
    }
}

static void drop(struct timeline *timeline, uint32_t seats, bool is_a_turn)
{
    struct asked *asked = asked_in(timeline);
    if (game_is_over(timeline->state)) {
        ((struct progress *)timeline->state)->forfeited |= seats;
        write_forfeits(asked, seats);
        writer_end_object(&timeline->events);
        return;
    }
    asked->leaving = seats;
    ask(asked, ASKED_WITHDRAW, is_a_turn);
}

static struct progress progress_after_step(const struct asked *asked)
{
    struct progress progress = *game_progress(asked->timeline.state);
    progress.turns_played += asked->timeline.is_turn_pending;
    progress.forfeited |= asked->step == ASKED_WITHDRAW ? asked->leaving : 0;
    return progress;
}

/* Every seat is sent its state with `start`, and a remote one again whenever it resumes. */
static bool needs_all_states(const struct asked *asked)
{
    return asked->step == ASKED_START || asked->is_opening || asked->timeline.watching_seats;
}

static void write_seats(struct buffer *out, const char *key, uint32_t seats)
{
    writer_key(out, key);
    writer_begin_array(out);
    for (; seats; seats &= seats - 1)
        writer_integer(out, __builtin_ctz(seats));
    writer_end_array(out);
}

static void write_start(const struct timeline *timeline, struct buffer *out)
{
    char seed[DICE_SEED_SIZE];
    dice_derive_seed(timeline->seed, "rules", seed);
    envelope_open(out, "start");
    writer_key(out, "settings");
    settings_write(timeline->game, &timeline->settings, out);
    writer_string_field(out, "seed", seed);
    write_seats(out, "cells_for", timeline->watching_seats);
    write_seats(out, "snapshot_for",
                staff_game(timeline->game)->is_hidden ? 0 : timeline->searching_seats);
}

static void write_flag(struct buffer *out, const char *key, bool is_set)
{
    if (is_set)
        writer_bool_field(out, key, true);
}

void timeline_write_question(const struct timeline *timeline, struct buffer *out)
{
    const struct asked *asked = asked_in(timeline);
    struct progress after = progress_after_step(asked);
    bool is_last = staff_view_is_cut_off(timeline->game, &after);
    if (asked->step == ASKED_START) {
        write_start(timeline, out);
    } else if (asked->step == ASKED_WITHDRAW) {
        /* Rules need not cope with a table that is left with one seat. */
        envelope_open(out, "withdraw");
        write_seats(out, "seats", is_last ? 0 : asked->leaving);
    } else {
        envelope_open(out, asked->action ? "play" : "skip");
        if (asked->action)
            writer_integer_field(out, "index", asked->move);
    }
    write_flag(out, "last", is_last);
    write_flag(out, "all_states", needs_all_states(asked));
    envelope_close(out);
}

bool timeline_blame_step(const struct timeline *timeline, struct error *err)
{
    const struct asked *asked = asked_in(timeline);
    uint32_t turn = game_progress(timeline->state)->turns_played + 1;
    if (!timeline->is_waiting)
        return false;
    if (asked->step == ASKED_START)
        return error_prefix(err, "at the start");
    if (asked->step == ASKED_WITHDRAW || !asked->action)
        return error_prefix(err, "at turn %" PRIu32 ", after a %s", turn,
                            asked->step == ASKED_WITHDRAW ? "forfeit" : "skipped turn");
    AUTO(buffer) action = {0};
    fields_quote_json(&action, asked->action);
    return error_prefix(err, "at turn %" PRIu32 ", on the legal action %s", turn,
                        buffer_text(&action));
}

static bool check_turn(const struct staff_view *view, const json_t *legal, struct error *err)
{
    if (game_has_forfeited(view, view->progress.seat))
        return error_set(err, ERROR_INPUT, "seat %d is to move, but it was withdrawn",
                         view->progress.seat);
    bool is_sound = json_is_array(legal);
    for (size_t i = 0; i < json_array_size(legal); i++)
        is_sound = is_sound && !json_is_null(json_array_get(legal, i));
    return is_sound || error_set(err, ERROR_INPUT,
                                 "the legal actions must be a list, with no null (None) in it");
}

static bool check_answer(const struct asked *asked, const struct staff_view *view,
                         const json_t *answer, struct error *err)
{
    const struct timeline *timeline = &asked->timeline;
    const json_t *shown = json_object_get(answer, "shown");
    const json_t *text = json_object_get(answer, "text");
    if (asked->step == ASKED_START && game_is_over(view))
        return error_set(err, ERROR_INPUT, "the game is over before its first turn");
    if (shown && json_array_size(shown) != timeline->players + 1)
        return error_set(err, ERROR_INPUT, "`shown` needs an item for each seat, and one more");
    if (text && !json_is_string(text))
        return error_set(err, ERROR_INPUT, "an action's description must be a text");
    if (timeline->events.length + asked->told[0].length > (size_t)MOST_EVENTS_MB << 20)
        return error_set(err, ERROR_INPUT, "the match's events have passed %d MB", MOST_EVENTS_MB);
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        bool is_due = needs_all_states(asked) || game_is_over(view) || seat == view->progress.seat;
        if (is_due && !json_is_object(json_array_get(json_object_get(answer, "states"), seat)))
            return error_set(err, ERROR_INPUT,
                             "the state of seat %u must be a JSON object (a dict)", seat);
    }
    return game_is_over(view) || check_turn(view, json_object_get(answer, "legal"), err);
}

/* A viewer past the last seat is a spectator. Leaves the event open. */
static void write_move(const struct asked *asked, const json_t *answer, unsigned viewer,
                       struct buffer *out)
{
    const struct progress *progress = asked->timeline.state;
    const json_t *shown = json_array_get(json_object_get(answer, "shown"), viewer);
    if (!shown || !asked->action || viewer == progress->seat)
        shown = asked->action;
    timeline_begin_event(out, progress->turns_played + 1, progress->seat);
    writer_key(out, "action");
    writer_json(out, shown);
    write_flag(out, "hidden", json_is_null(shown));
    if (fields_text(answer, "text"))
        writer_string_field(out, "text", fields_text(answer, "text"));
}

static void write_moves(struct asked *asked, const json_t *answer)
{
    struct timeline *timeline = &asked->timeline;
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        write_move(asked, answer, seat, &asked->told[seat]);
        writer_end_object(&asked->told[seat]);
    }
    write_move(asked, answer, timeline->players, &timeline->events);
    const json_t *watched = json_array_get(json_object_get(answer, "shown"), timeline->players);
    if (!asked->action || !watched || json_equal(watched, asked->action))
        return;
    char turn[16];
    snprintf(turn, sizeof turn, "%" PRIu32, game_progress(timeline->state)->turns_played + 1);
    writer_key(&timeline->hidden_actions, turn);
    writer_json(&timeline->hidden_actions, asked->action);
}

static void write_events(struct asked *asked, const json_t *answer, const json_t *seen)
{
    struct timeline *timeline = &asked->timeline;
    if (asked->step == ASKED_PLAY)
        write_moves(asked, answer);
    else
        write_forfeits(asked, asked->leaving);
    json_auto_t *changes = changes_between(((struct staff_view *)timeline->state)->seen, seen);
    write_changes(changes, &timeline->events);
    writer_end_object(&timeline->events);
}

static void accept(struct asked *asked, const struct staff_view *view, const json_t *answer)
{
    struct timeline *timeline = &asked->timeline;
    if (asked->step != ASKED_START) {
        write_events(asked, answer, view->seen);
    } else {
        json_decref(timeline->setup);
        timeline->setup = json_incref(view->seen);
    }
    json_decref(((struct staff_view *)timeline->state)->seen);
    *(struct staff_view *)timeline->state = *view;
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        json_t *state = json_array_get(json_object_get(answer, "states"), seat);
        if (json_is_object(state)) {
            json_decref(asked->states[seat]);
            asked->states[seat] = json_incref(state);
        }
    }
    json_decref(asked->answer);
    asked->answer = json_incref((json_t *)answer);
    timeline->is_waiting = timeline->is_turn_pending = false;
}

/* Scores in the middle of a game could give a hand away. */
static json_t *spectators_part(const json_t *answer, bool is_last)
{
    json_t *to_move = json_object_get(answer, "to_move");
    json_t *scores = is_last || json_is_null(to_move) ? json_object_get(answer, "scores") : NULL;
    return json_pack("{sO* sO* sO* sO*}", "to_move", to_move, "state",
                     json_object_get(answer, "state"), "board", json_object_get(answer, "board"),
                     "scores", scores);
}

bool timeline_take_answer(struct timeline *timeline, const json_t *answer, struct error *err)
{
    struct asked *asked = asked_in(timeline);
    struct staff_view view = {.progress = progress_after_step(asked)};
    json_auto_t *seen =
        spectators_part(answer, staff_view_is_cut_off(timeline->game, &view.progress));
    bool is_sound = staff_view_update(timeline->game, &view, seen, err) &&
                    check_answer(asked, &view, answer, err);
    if (!is_sound) {
        json_decref(view.seen);
        error_prefix(err, RULES_FAILED);
        return timeline_blame_step(timeline, err);
    }
    accept(asked, &view, answer);
    return !asked->is_opening || asked_opening_go_on(asked, err);
}

static void narrow(const struct timeline *timeline, unsigned seat, struct server_message_view *view)
{
    const struct asked *asked = asked_in(timeline);
    bool is_watching = timeline->watching_seats >> seat & 1;
    bool is_searching = timeline->searching_seats >> seat & 1;
    view->events = (struct span){asked->told[seat].bytes, asked->told[seat].length};
    view->given = (struct server_message_given){
        .state = asked->states[seat] ? asked->states[seat] : json_null(),
        .legal = legal_actions(timeline),
        .board = is_watching ? json_object_get(asked->answer, "board") : NULL,
        .cells = is_watching ? json_object_get(asked->answer, "cells") : NULL,
        .snapshot = is_searching ? json_object_get(asked->answer, "snapshot") : NULL,
    };
}

const struct timeline_kind asked_timeline = {
    .size = sizeof(struct asked),
    .begin = begin,
    .release = release,
    .open_at_random = asked_open_at_random,
    .open_turn = open_turn,
    .read_action = read_action,
    .play = play,
    .drop = drop,
    .narrow = narrow,
};
