/* The opening of an asked timeline, which goes on a step with each answer. */
#include "common/base/writer.h"
#include "protocol/fields.h"
#include "referee/match/timeline_asked.h"

#include <inttypes.h>

enum {
    MOST_TRIES = 100,
};

void asked_open_at_random(struct timeline *timeline, unsigned turns, uint64_t seed)
{
    struct asked *asked = CONTAINER_OF(timeline, struct asked, timeline);
    asked->opening = (struct asked_opening){.random_turns = turns, .prng = prng_seeded(seed)};
    asked->is_opening = true;
}

void asked_timeline_repeat(struct timeline *timeline, const json_t *events, size_t count,
                           const json_t *hidden_actions)
{
    struct asked *asked = CONTAINER_OF(timeline, struct asked, timeline);
    asked->opening = (struct asked_opening){
        .events = json_incref((json_t *)events),
        .hidden_actions = json_incref((json_t *)hidden_actions),
        .event_count = count,
    };
    asked->is_opening = true;
}

/* The rules cannot take a move back, so an opening that ends the game is begun again. */
static bool go_on_at_random(struct asked *asked, struct error *err)
{
    struct timeline *timeline = &asked->timeline;
    struct asked_opening *opening = &asked->opening;
    if (game_is_over(timeline->state) && ++opening->tries == MOST_TRIES)
        return error_set(err, ERROR_INPUT,
                         "--openings: games are over within %u moves; ask for fewer",
                         opening->random_turns);
    if (game_is_over(timeline->state))
        asked_restart(asked);
    else if (timeline_turn(timeline) <= opening->random_turns && timeline_open_turn(timeline))
        timeline_play(timeline,
                      prng_below(&opening->prng, (uint32_t)asked_timeline_count_legal(timeline)));
    return true;
}

static json_int_t number_at(const json_t *event, const char *key)
{
    return json_integer_value(json_object_get(event, key));
}

/* Those that forfeit together end with the event that has the changes. */
static void repeat_withdrawal(struct asked *asked)
{
    struct asked_opening *opening = &asked->opening;
    enum verdict verdicts[GAME_MAX_PLAYERS] = {0};
    const json_t *event;
    do {
        event = json_array_get(opening->events, opening->next_event++);
        verdict_parse(fields_text(event, "forfeit"), &verdicts[number_at(event, "seat")]);
    } while (opening->next_event < opening->event_count && !json_object_get(event, "changes"));
    timeline_withdraw(&asked->timeline, verdicts);
}

/* The events follow from one another, as replay_verify has found, but the rules may disagree. */
static bool repeat_event(struct asked *asked, struct error *err)
{
    struct timeline *timeline = &asked->timeline;
    struct asked_opening *opening = &asked->opening;
    const json_t *event = json_array_get(opening->events, opening->next_event);
    enum verdict verdict;
    bool is_forfeit = verdict_parse(fields_text(event, "forfeit"), &verdict);
    if (is_forfeit && (number_at(event, "turn") == 0 || game_is_over(timeline->state))) {
        repeat_withdrawal(asked);
        return true;
    }
    char turn[16];
    snprintf(turn, sizeof turn, "%" PRIu32, timeline_turn(timeline));
    if (game_is_over(timeline->state))
        return error_set(err, ERROR_INPUT, "by the rules, the game is over before turn %s", turn);
    opening->next_event++;
    if (!timeline_open_turn(timeline))
        return true;
    if (is_forfeit) {
        timeline_forfeit(timeline, verdict);
        return true;
    }
    const json_t *action = json_object_get(opening->hidden_actions, turn);
    game_move move;
    if (!timeline_read_action(timeline, action ? action : json_object_get(event, "action"), &move,
                              err))
        return error_prefix(err, "the recorded action of turn %s", turn);
    timeline_play(timeline, move);
    return true;
}

bool asked_opening_go_on(struct asked *asked, struct error *err)
{
    struct asked_opening *opening = &asked->opening;
    bool goes_on = opening->random_turns == 0 || go_on_at_random(asked, err);
    while (goes_on && !asked->timeline.is_waiting && opening->next_event < opening->event_count)
        goes_on = repeat_event(asked, err);
    asked->is_opening = asked->timeline.is_waiting;
    return goes_on;
}
