/*
 * The match under any sequence of inputs. Each seat is watched from outside, through its messages:
 * one that did no wrong and kept its time is never convicted, and one that did wrong always is.
 */
#include "referee/match/replay.h"
#include "tests/fuzz/fuzz.h"

enum {
    WALL_MS = 1000,
    GRACE_MS = 700,
    MS_PER_WAIT = 50,
};

enum deed {
    ANSWER, /* as a correct bot would, if it is asked anything */
    ANSWER_AGAIN,
    WAIT,
    DROP_OR_RETURN,
    ACT_ILLEGALLY,
    ACT_AHEAD,
    RESIGN,
    CRASH,
    GIVE_UP, /* the referee does */
    DEED_COUNT,
};

struct watched {
    bool owes_ready;
    bool owes_action;
    bool is_away;
    int64_t away_since_ms;
    int64_t billed_ms;
    enum verdict told;
    unsigned ends;
    size_t events_told;
};

struct bench {
    struct match *match;
    int64_t now_ms;
    struct watched seats[GAME_MAX_PLAYERS];
};

static void hear(struct bench *bench, struct match_message message)
{
    struct watched *seat = &bench->seats[message.seat];
    struct buffer line = {0};
    match_write_message(bench->match, message, &line);
    json_t *root = require_json_line(&line);
    REQUIRE(seat->ends == 0);
    if (message.type == MESSAGE_START) {
        seat->owes_ready = true;
        seat->events_told = 0;
    } else if (message.type == MESSAGE_TURN) {
        REQUIRE(!seat->owes_ready && !seat->owes_action && !seat->is_away && !seat->told);
        REQUIRE(json_array_size(json_object_get(root, "legal")) > 0);
        seat->owes_action = true;
    } else if (message.type == MESSAGE_VERDICT) {
        enum verdict before = seat->told;
        REQUIRE(verdict_parse(json_string_value(json_object_get(root, "code")), &seat->told));
        REQUIRE(seat->told != VERDICT_OK && (before == VERDICT_OK || before == seat->told));
    } else {
        seat->ends++;
    }
    seat->events_told += json_array_size(json_object_get(root, "events"));
    json_decref(root);
    buffer_free(&line);
}

/* `earned` is the verdict that this input deserves, if the seat has none yet. */
static void step(struct bench *bench, struct match_input input, enum verdict earned)
{
    struct watched before[GAME_MAX_PLAYERS];
    memcpy(before, bench->seats, sizeof before);
    struct match_effects effects = match_step(bench->match, &input, bench->now_ms * NS_PER_MS);
    for (size_t i = 0; i < effects.message_count; i++)
        hear(bench, effects.messages[i]);
    for (unsigned seat = 0; seat < bench->match->timeline->players; seat++) {
        bool is_judged = seat == input.seat && before[seat].told == VERDICT_OK;
        REQUIRE(bench->seats[seat].told == (is_judged ? earned : before[seat].told));
    }
    bool awaits = bench->match->phase == MATCH_STARTING || bench->match->phase == MATCH_PLAYING;
    REQUIRE(!awaits || effects.wake_at_ns != MATCH_NEVER);
}

static void say(struct bench *bench, unsigned seat, struct client_message message,
                enum verdict earned)
{
    step(bench, (struct match_input){.type = MATCH_MESSAGE, .seat = seat, .message = &message},
         earned);
}

/* Takes over `value`. */
static void act(struct bench *bench, unsigned seat, int ahead, json_t *value, enum verdict earned)
{
    struct client_message message = client_message_of_type(CLIENT_ACTION);
    message.action.turn = (int64_t)timeline_turn(bench->match->timeline) + ahead;
    message.action.value = value;
    say(bench, seat, message, earned);
    json_decref(value);
}

static json_t *legal_action(const struct timeline *timeline, unsigned choice)
{
    game_move moves[GAME_MAX_MOVES];
    struct buffer text = {0};
    size_t count = timeline->game->rules->legal_moves(timeline->state, moves);
    REQUIRE(count > 0);
    timeline->game->rules->write_action(moves[choice % count], &text);
    json_t *action = json_loadb(text.bytes, text.length, JSON_DECODE_ANY, NULL);
    buffer_free(&text);
    return action;
}

static void answer(struct bench *bench, unsigned index, unsigned choice)
{
    struct watched *seat = &bench->seats[index];
    if (seat->owes_ready) {
        seat->owes_ready = false;
        say(bench, index, client_message_of_type(CLIENT_READY), VERDICT_OK);
    } else if (seat->owes_action && seat->told == VERDICT_OK) {
        seat->owes_action = false;
        act(bench, index, 0, legal_action(bench->match->timeline, choice), VERDICT_OK);
    }
}

static bool is_to_move(const struct bench *bench, unsigned seat)
{
    return bench->match->phase == MATCH_PLAYING &&
           timeline_seat_to_move(bench->match->timeline) == seat;
}

/* Where both limits have passed, the verdict goes by the one that passed first. */
static enum verdict judge_clocks(const struct bench *bench, unsigned index)
{
    const struct watched *seat = &bench->seats[index];
    int64_t late_ms = is_to_move(bench, index) ? seat->billed_ms - WALL_MS : 0;
    if (bench->match->phase == MATCH_STARTING && !bench->match->seats[index].has_started)
        late_ms = bench->now_ms - WALL_MS - MATCH_READY_ALLOWANCE_MS;
    int64_t overstayed_ms = seat->is_away ? bench->now_ms - seat->away_since_ms - GRACE_MS : 0;
    if (overstayed_ms > 0 && overstayed_ms > late_ms)
        return VERDICT_DISCONNECT;
    return late_ms > 0 ? VERDICT_TIME : VERDICT_OK;
}

static void pass_time(struct bench *bench, int64_t ms)
{
    unsigned players = bench->match->timeline->players;
    bench->now_ms += ms;
    for (unsigned seat = 0; seat < players; seat++)
        bench->seats[seat].billed_ms += is_to_move(bench, seat) ? ms : 0;
    for (unsigned seat = 0; seat < players; seat++)
        step(bench, (struct match_input){.type = MATCH_TICK, .seat = seat},
             judge_clocks(bench, seat));
}

static void drop_or_return(struct bench *bench, unsigned index, bool is_noticed)
{
    struct watched *seat = &bench->seats[index];
    seat->is_away = !seat->is_away && is_noticed;
    seat->away_since_ms = bench->now_ms;
    seat->owes_action = false;
    enum match_input_type type = seat->is_away ? MATCH_AWAY : MATCH_RESUME;
    step(bench, (struct match_input){.type = type, .seat = index}, VERDICT_OK);
}

static void send_deed(struct bench *bench, enum deed deed, unsigned seat, unsigned choice)
{
    struct client_message resignation = client_message_of_type(CLIENT_FORFEIT);
    resignation.forfeit.verdict = VERDICT_RESIGNED;
    if (deed == ANSWER)
        answer(bench, seat, choice);
    else if (deed == ANSWER_AGAIN)
        act(bench, seat, -1, json_integer(choice), VERDICT_OK);
    else if (deed == ACT_ILLEGALLY)
        act(bench, seat, 0, json_string("nonsense"),
            is_to_move(bench, seat) ? VERDICT_ILLEGAL_ACTION : VERDICT_BAD_MESSAGE);
    else if (deed == ACT_AHEAD)
        act(bench, seat, 1, json_integer(choice), VERDICT_BAD_MESSAGE);
    else
        say(bench, seat, resignation, VERDICT_RESIGNED);
}

/* Two bytes. Most values of the first are an answer, or few games would reach their end. */
static void take_deed(struct bench *bench, struct span *input)
{
    unsigned first = take_byte(input);
    unsigned choice = take_byte(input);
    unsigned players = bench->match->timeline->players;
    enum deed deed = first / 4 < DEED_COUNT ? (enum deed)(first / 4) : ANSWER;
    unsigned seat = first % 4 % players;
    if (first / 4 >= DEED_COUNT && bench->match->phase == MATCH_PLAYING)
        seat = timeline_seat_to_move(bench->match->timeline);

    struct match_input event = {.seat = seat, .verdict = VERDICT_CRASH, .detail = "it broke"};
    event.type = deed == CRASH ? MATCH_FAULT : MATCH_VOID;
    if (deed == WAIT)
        pass_time(bench, (int64_t)choice * MS_PER_WAIT);
    else if (deed == DROP_OR_RETURN)
        drop_or_return(bench, seat, choice % 4 != 0);
    else if (deed == CRASH || deed == GIVE_UP)
        step(bench, event, deed == CRASH ? VERDICT_CRASH : VERDICT_OK);
    else if (!bench->seats[seat].is_away)
        send_deed(bench, deed, seat, choice);
}

static void check_record(const struct bench *bench)
{
    struct buffer line = {0};
    struct recorded record;
    struct result result;
    struct error err;
    record_write(bench->match, &(struct record_context){0}, &line);
    REQUIRE(recorded_parse(span_of(&line), &record, &err));
    REQUIRE(replay_verify(&record, &result, &err));
    for (unsigned seat = 0; seat < result.players; seat++) {
        REQUIRE(bench->seats[seat].ends == 1);
        REQUIRE(bench->seats[seat].events_told == json_array_size(record.events));
        REQUIRE(result_is_void(&result) || result.seats[seat].verdict == bench->seats[seat].told);
    }
    recorded_free(&record);
    buffer_free(&line);
}

/* Input: the game, its settings, deeds. After the last one the bots fall silent. */
void fuzz_match(struct span input)
{
    const struct game *game = take_game(&input);
    struct settings settings = take_settings(&input, game);
    struct match_plan plan = {
        .id = "7",
        .timeline = timeline_new(game, &settings, "fuzz"),
        .grace_ms = GRACE_MS,
    };
    for (unsigned seat = 0; seat < plan.timeline->players; seat++)
        plan.seats[seat] = (struct seat_plan){"ada", {NO_LIMIT, WALL_MS, NO_LIMIT}, 0, false};

    struct bench bench = {.match = match_new(&plan)};
    step(&bench, (struct match_input){.type = MATCH_BEGIN}, VERDICT_OK);
    while (bench.match->phase != MATCH_OVER) {
        if (bench.match->phase == MATCH_CLOSING && take_byte(&input) % 4 != 1)
            step(&bench, (struct match_input){.type = MATCH_CLOSE}, VERDICT_OK);
        else if (input.length > 0)
            take_deed(&bench, &input);
        else
            pass_time(&bench, WALL_MS + MATCH_READY_ALLOWANCE_MS);
    }
    step(&bench, (struct match_input){.type = MATCH_VOID, .detail = "too late"}, VERDICT_OK);
    check_record(&bench);
    match_free(bench.match);
}
