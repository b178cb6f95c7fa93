#include "common/games/staff/view.h"

#include "common/base/changes.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/games/staff/board.h"
#include "common/games/staff/description.h"

#include <math.h>

#define LARGEST_SCORE 1e9

enum {
    ENDED_BY_RULES = 1,
    ENDED_BY_TURN_LIMIT,
};

static const char *const endings[] = {
    [ENDED_BY_RULES] = "finished",
    [ENDED_BY_TURN_LIMIT] = "turn-limit",
    NULL,
};

static const json_t *part_of(const void *state, const char *key)
{
    return json_object_get(((const struct staff_view *)state)->seen, key);
}

static bool ends_by_forfeit(const struct game *game, const struct progress *progress)
{
    int playing = progress->players - __builtin_popcount(progress->forfeited);
    return progress->forfeited && (playing <= 1 || !staff_game(game)->withdraws);
}

bool staff_view_is_cut_off(const struct game *game, const struct progress *progress)
{
    return ends_by_forfeit(game, progress) || progress->turns_played >= game->turn_limit;
}

static bool check_scores(const json_t *scores, unsigned players, struct error *err)
{
    bool are_sound = json_array_size(scores) == players;
    for (unsigned seat = 0; are_sound && seat < players; seat++) {
        const json_t *score = json_array_get(scores, seat);
        are_sound = json_is_number(score) && fabs(json_number_value(score)) <= LARGEST_SCORE;
    }
    return are_sound ||
           error_set(err, ERROR_INPUT, "the scores must be a list of %u numbers, each within ±%.0f",
                     players, LARGEST_SCORE);
}

static bool check_mover(const struct progress *progress, const json_t *to_move, struct error *err)
{
    json_int_t seat = json_integer_value(to_move);
    if (!json_is_integer(to_move) || seat < 0 || seat >= progress->players)
        return error_set(err, ERROR_INPUT,
                         "the seat to move must be from 0 to %d, or none once the game is over",
                         progress->players - 1);
    return true;
}

static uint8_t find_ending(const struct game *game, const struct progress *progress,
                           const json_t *to_move)
{
    if (ends_by_forfeit(game, progress))
        return GAME_ENDED_BY_FORFEIT;
    if (json_is_null(to_move))
        return ENDED_BY_RULES;
    return staff_view_is_cut_off(game, progress) ? ENDED_BY_TURN_LIMIT : GAME_GOES_ON;
}

static bool check_seen(const struct progress *progress, const json_t *seen, bool is_over,
                       struct error *err)
{
    const json_t *board = json_object_get(seen, "board");
    if (!json_is_object(json_object_get(seen, "state")))
        return error_set(err, ERROR_INPUT, "a spectator's state must be a JSON object (a dict)");
    if (board && !board_check(board, progress->players, err))
        return false;
    return is_over ? check_scores(json_object_get(seen, "scores"), progress->players, err)
                   : check_mover(progress, json_object_get(seen, "to_move"), err);
}

static void adopt(struct staff_view *view, const json_t *seen, uint8_t ending)
{
    json_decref(view->seen);
    view->seen = json_incref((json_t *)seen);
    view->progress.ending = ending;
    if (ending == GAME_GOES_ON)
        view->progress.seat = (uint8_t)json_integer_value(json_object_get(seen, "to_move"));
}

bool staff_view_update(const struct game *game, struct staff_view *view, const json_t *seen,
                       struct error *err)
{
    uint8_t ending = find_ending(game, &view->progress, json_object_get(seen, "to_move"));
    if (!check_seen(&view->progress, seen, ending != GAME_GOES_ON, err))
        return false;
    adopt(view, seen, ending);
    return true;
}

/* A match that was void before its rules had answered has an empty setup. */
static bool read_setup(void *state, const json_t *setup, struct error *err)
{
    if (json_object_size(setup) == 0)
        return true;
    if (!check_seen(state, setup, false, err))
        return false;
    adopt(state, setup, GAME_GOES_ON);
    return true;
}

/* Of seats that forfeit together, only the last one's event has changes. */
static bool follow(const struct game *game, void *state, const json_t *event, struct error *err)
{
    struct staff_view *view = state;
    struct progress *progress = state;
    json_int_t seat = json_integer_value(json_object_get(event, "seat"));
    json_int_t turn = json_integer_value(json_object_get(event, "turn"));
    const json_t *changes = json_object_get(event, "changes");
    bool is_forfeit = json_object_get(event, "forfeit");
    bool is_a_turn = !game_is_over(state) && !(is_forfeit && turn == 0);
    if (game_has_forfeited(state, (unsigned)seat) || (game_is_over(state) && changes) ||
        (is_a_turn ? seat != progress->seat || !changes : !is_forfeit) ||
        (turn != progress->turns_played + 1 && (is_a_turn || turn != 0)))
        return error_set(err, ERROR_INPUT, "this event cannot happen there");
    progress->turns_played += is_a_turn;
    progress->forfeited |= (uint32_t)is_forfeit << seat;
    if (!changes)
        return true;
    json_t *seen = changes_apply(view->seen, changes);
    bool follows = seen ? staff_view_update(game, view, seen, err)
                        : error_set(err, ERROR_INPUT, "its changes do not fit the position");
    json_decref(seen);
    return follows;
}

static size_t state_size(const struct settings *settings)
{
    (void)settings;
    return sizeof(struct staff_view);
}

static void retain(void *state)
{
    json_incref(((struct staff_view *)state)->seen);
}

static void release(void *state)
{
    json_decref(((struct staff_view *)state)->seen);
}

static int64_t score(const void *state, unsigned seat)
{
    const json_t *scores = game_is_over(state) ? part_of(state, "scores") : NULL;
    return llround(json_number_value(json_array_get(scores, seat)) * GAME_SCORE_UNIT);
}

static void write_state(const void *state, struct buffer *out)
{
    writer_json_fields(out, part_of(state, "state"));
}

static void append_json(struct buffer *out, const json_t *value)
{
    struct buffer json = {0};
    writer_json(&json, value);
    buffer_append(out, json.bytes, json.length);
    buffer_free(&json);
}

static void draw(const void *state, const struct text_style *style)
{
    if (part_of(state, "board")) {
        board_draw(part_of(state, "board"), style);
        return;
    }
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)part_of(state, "state"), key, value) {
        text_append_printable(style->out, key, strlen(key), TEXT_ONE_LINE);
        buffer_append_text(style->out, ": ");
        append_json(style->out, value);
        buffer_append_char(style->out, '\n');
    }
}

static void describe_event(const json_t *event, struct buffer *out)
{
    const char *text = json_string_value(json_object_get(event, "text"));
    const json_t *action = json_object_get(event, "action");
    if (text) {
        text_append_printable(out, text, strlen(text), TEXT_ONE_LINE);
    } else if (json_object_get(event, "hidden")) {
        buffer_append_text(out, "moves unseen");
    } else if (json_is_null(action)) {
        buffer_append_text(out, "has no move");
    } else {
        buffer_append_text(out, "plays ");
        append_json(out, action);
    }
}

static void write_event_scene(const void *state, const json_t *event, struct buffer *out)
{
    (void)event;
    if (!part_of(state, "board"))
        return;
    writer_key(out, "board");
    writer_json(out, part_of(state, "board"));
}

const struct game staff_view_functions = {
    .endings = endings,
    .state_size = state_size,
    .retain = retain,
    .release = release,
    .read_setup = read_setup,
    .follow = follow,
    .score = score,
    .write_state = write_state,
    .draw = draw,
    .describe_event = describe_event,
    .write_event_scene = write_event_scene,
};
