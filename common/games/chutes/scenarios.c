#include "common/games/chutes/internal.h"

enum {
    SEATS = 4,
    DENSE_PERCENT = 40,
    /* A bot may never finish, and a check must end. */
    ROUNDS = 400,
};

enum situation {
    HELD_AND_STAYING,
    HELD_AND_FREE_TO_LEAVE,
    HELD_WITH_OTHERS,
    SITUATIONS,
};

static const struct {
    enum chutes_tile tile;
    unsigned setting;
} holds[] = {
    {CHUTES_HOLD, CHUTES_SETTING_HOLD},
    {CHUTES_HOLD_Q, CHUTES_SETTING_HOLD_Q},
    {CHUTES_PRIORITY_HOLD, CHUTES_SETTING_PRIORITY_HOLD},
};

static int classify(const void *opaque)
{
    const struct chutes_state *state = opaque;
    const struct chutes_token *tokens = chutes_tokens_of(state, state->progress.seat);
    int situation = SCENARIO_NO_SITUATION;
    for (unsigned i = 0; i < state->tokens_each; i++) {
        if (tokens[i].key == 0)
            continue;
        if (chutes_may_pick(state, &tokens[i]))
            return HELD_AND_FREE_TO_LEAVE;
        if (situation != HELD_WITH_OTHERS)
            situation = tokens[i].place > 0 ? HELD_WITH_OTHERS : HELD_AND_STAYING;
    }
    return situation;
}

static void describe_seat(unsigned seat, struct scenario *scenario)
{
    snprintf(scenario->name, sizeof scenario->name, "seat-%u", seat);
    snprintf(scenario->title, sizeof scenario->title, "%d players, in seat %u", SEATS, seat);
    scenario->seat = seat;
}

static void describe_hold(unsigned index, struct scenario *scenario)
{
    const char *name = chutes_tile_name(holds[index].tile);
    snprintf(scenario->name, sizeof scenario->name, "%s", name);
    snprintf(scenario->title, sizeof scenario->title,
             "%s: held, held behind others, and free to leave", name);
    for (unsigned i = 0; i < COUNT_OF(holds); i++)
        scenario->settings.values[holds[i].setting] =
            i == index ? DENSE_PERCENT * SETTING_ONE_PERCENT : 0;
    scenario->seat = SCENARIO_EACH_SEAT_IN_TURN;
    scenario->situations = SITUATIONS;
    scenario->classify = classify;
}

static bool describe(unsigned index, struct scenario *scenario)
{
    scenario->settings.values[CHUTES_SETTING_PLAYERS] = SEATS;
    scenario->settings.values[CHUTES_SETTING_MAX_ROUNDS] = ROUNDS;
    scenario->opponent = "random";
    if (index < SEATS)
        describe_seat(index, scenario);
    else if (index < SEATS + COUNT_OF(holds))
        describe_hold(index - SEATS, scenario);
    else
        return false;
    return true;
}

const struct game_scenarios chutes_scenarios = {.describe = describe};
