#include "referee/match/trial_match.h"

#include "common/base/prng.h"

enum {
    CANDIDATES = 250,
    /* A strong bot ends a game sooner than random play does, so later turns may never come. */
    TURNS_FORESEEN = 14,
};

bool trial_at(const struct game *game, unsigned index, struct trial *trial)
{
    *trial = (struct trial){.settings = settings_default(game), .opponent = "random"};
    if (game->trials)
        return game->trials->describe(index, trial);
    snprintf(trial->name, sizeof trial->name, "seat-%u", index);
    snprintf(trial->title, sizeof trial->title, "in seat %u", index);
    trial->seat = index;
    return index < game->players(&trial->settings);
}

unsigned trial_bot_seat(const struct game *game, const struct trial *trial, unsigned number)
{
    bool rotates = trial->seat == TRIAL_EACH_SEAT_IN_TURN;
    return rotates ? number / CANDIDATES % game->players(&trial->settings) : trial->seat;
}

struct timeline *trial_timeline(const struct game *game, const struct trial *trial, unsigned number)
{
    char seed[64];
    snprintf(seed, sizeof seed, "check/%s/%u", trial->name, number);
    struct timeline *timeline = timeline_new(game, &trial->settings, seed);
    unsigned seat = trial_bot_seat(game, trial, number);
    while (trial->prepare && !game_is_over(timeline->state)) {
        game_move move;
        if (!timeline_open_turn(timeline))
            continue;
        if (!trial->prepare(timeline->state, seat, number / CANDIDATES, &move)) {
            /* That roll is spent, so that no turn is open when the bots come in. */
            game_move legal[GAME_MAX_MOVES];
            game->legal_moves(timeline->state, legal);
            timeline_play(timeline, legal[0]);
            break;
        }
        timeline_play(timeline, move);
    }
    return timeline;
}

bool trial_note_situation(const struct trial *trial, const void *state, struct situations *met)
{
    int situation = trial->classify ? trial->classify(state) : TRIAL_NO_SITUATION;
    if (situation == TRIAL_NO_SITUATION || met->met[situation])
        return false;
    met->met[situation] = true;
    met->count++;
    return true;
}

/* A seat's rolls do not depend on anybody's decisions, so random play shows them truly. */
static unsigned foresee(const struct game *game, const struct trial *trial, unsigned number,
                        struct situations met)
{
    struct timeline *timeline = trial_timeline(game, trial, number);
    struct prng prng = prng_seeded(number);
    unsigned seat = trial_bot_seat(game, trial, number);
    unsigned promise = 0;
    for (unsigned turns = 0; turns < TURNS_FORESEEN && !game_is_over(timeline->state);) {
        if (!timeline_open_turn(timeline))
            continue;
        if (timeline_seat_to_move(timeline) == seat) {
            if (trial_note_situation(trial, timeline->state, &met))
                promise += 3 * TURNS_FORESEEN - turns;
            turns++;
        }
        game_move legal[GAME_MAX_MOVES];
        size_t count = game->legal_moves(timeline->state, legal);
        timeline_play(timeline, legal[prng_below(&prng, (uint32_t)count)]);
    }
    timeline_free(timeline);
    return promise;
}

unsigned trial_choose_match(const struct game *game, const struct trial *trial, unsigned round,
                            const struct situations *met)
{
    unsigned first = round * CANDIDATES;
    unsigned best = first;
    unsigned best_promise = 0;
    for (unsigned number = first; trial->situations > 0 && number < first + CANDIDATES; number++) {
        unsigned promise = foresee(game, trial, number, *met);
        if (promise > best_promise) {
            best = number;
            best_promise = promise;
        }
    }
    return best;
}
