#include "referee/grading/scenario_match.h"

#include "common/base/prng.h"

enum {
    CANDIDATES = 250,
    /* A strong bot ends a game sooner than random play does, so later turns may never come. */
    TURNS_FORESEEN = 14,
};

bool scenario_at(const struct game *game, unsigned index, struct scenario *scenario)
{
    *scenario = (struct scenario){.settings = settings_default(game), .opponent = "random"};
    if (game->scenarios)
        return game->scenarios->describe(index, scenario);
    snprintf(scenario->name, sizeof scenario->name, "seat-%u", index);
    snprintf(scenario->title, sizeof scenario->title, "in seat %u", index);
    scenario->seat = index;
    return index < game->players(&scenario->settings);
}

unsigned scenario_bot_seat(const struct game *game, const struct scenario *scenario,
                           unsigned number)
{
    bool rotates = scenario->seat == SCENARIO_EACH_SEAT_IN_TURN;
    return rotates ? number / CANDIDATES % game->players(&scenario->settings) : scenario->seat;
}

struct timeline *scenario_timeline(const struct game *game, const struct scenario *scenario,
                                   unsigned number)
{
    char seed[64];
    snprintf(seed, sizeof seed, "check/%s/%u", scenario->name, number);
    struct timeline *timeline = timeline_new(game, &scenario->settings, seed);
    unsigned seat = scenario_bot_seat(game, scenario, number);
    while (scenario->prepare && !game_is_over(timeline->state)) {
        game_move move;
        if (!timeline_open_turn(timeline))
            continue;
        if (!scenario->prepare(timeline->state, seat, number / CANDIDATES, &move)) {
            /* That roll is spent, so that no turn is open when the bots come in. */
            game_move legal[GAME_MAX_MOVES];
            game->rules->legal_moves(timeline->state, legal);
            timeline_play(timeline, legal[0]);
            break;
        }
        timeline_play(timeline, move);
    }
    return timeline;
}

bool scenario_note_situation(const struct scenario *scenario, const void *state,
                             struct situations *met)
{
    int situation = scenario->classify ? scenario->classify(state) : SCENARIO_NO_SITUATION;
    if (situation == SCENARIO_NO_SITUATION || met->met[situation])
        return false;
    met->met[situation] = true;
    met->count++;
    return true;
}

/* A seat's rolls do not depend on anybody's decisions, so random play shows them truly. */
static unsigned foresee(const struct game *game, const struct scenario *scenario, unsigned number,
                        struct situations met)
{
    struct timeline *timeline = scenario_timeline(game, scenario, number);
    struct prng prng = prng_seeded(number);
    unsigned seat = scenario_bot_seat(game, scenario, number);
    unsigned promise = 0;
    for (unsigned turns = 0; turns < TURNS_FORESEEN && !game_is_over(timeline->state);) {
        if (!timeline_open_turn(timeline))
            continue;
        if (timeline_seat_to_move(timeline) == seat) {
            if (scenario_note_situation(scenario, timeline->state, &met))
                promise += 3 * TURNS_FORESEEN - turns;
            turns++;
        }
        game_move legal[GAME_MAX_MOVES];
        size_t count = game->rules->legal_moves(timeline->state, legal);
        timeline_play(timeline, legal[prng_below(&prng, (uint32_t)count)]);
    }
    timeline_free(timeline);
    return promise;
}

unsigned scenario_choose_match(const struct game *game, const struct scenario *scenario,
                               unsigned round, const struct situations *met)
{
    unsigned first = round * CANDIDATES;
    unsigned best = first;
    unsigned best_promise = 0;
    for (unsigned number = first; scenario->situations > 0 && number < first + CANDIDATES;
         number++) {
        unsigned promise = foresee(game, scenario, number, *met);
        if (promise > best_promise) {
            best = number;
            best_promise = promise;
        }
    }
    return best;
}
