#include "tests/server/simulation/script.h"

#include "common/base/prng.h"

#include <stdlib.h>

enum {
    ONE_FAULTY_SEAT_IN = 3,
    LATEST_FAULT_TURN = 12,
};

struct script script_for(uint64_t seed, const char *match, unsigned seat)
{
    static const enum verdict faults[] = {
        VERDICT_ILLEGAL_ACTION, VERDICT_BAD_MESSAGE, VERDICT_TIME,
        VERDICT_DISCONNECT,     VERDICT_RESIGNED,
    };
    struct prng prng = prng_seeded(seed << 32 | strtoull(match, NULL, 16) << 8 | seat);
    struct script script = {.taste = prng_next(&prng)};
    if (prng_below(&prng, ONE_FAULTY_SEAT_IN) == 0) {
        script.fault = faults[prng_below(&prng, COUNT_OF(faults))];
        script.faults_from = prng_below(&prng, LATEST_FAULT_TURN);
        script.faults_from += script.fault == VERDICT_ILLEGAL_ACTION;
    }
    return script;
}

bool script_faults_at(const struct script *script, uint32_t turn)
{
    return script->fault != VERDICT_OK && turn >= script->faults_from;
}

size_t script_choose(const struct script *script, uint32_t turn, size_t choices)
{
    struct prng prng = prng_seeded(script->taste + turn);
    return prng_below(&prng, (uint32_t)choices);
}

struct timeline *script_foretell(uint64_t seed, const char *match, const struct recorded *record)
{
    struct timeline *timeline = timeline_new(record->game, &record->settings, record->seed);
    enum verdict at_the_start[GAME_MAX_PLAYERS] = {0};
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        struct script script = script_for(seed, match, seat);
        at_the_start[seat] = script_faults_at(&script, 0) ? script.fault : VERDICT_OK;
    }
    timeline_withdraw(timeline, at_the_start);

    while (!game_is_over(timeline->state)) {
        struct script script = script_for(seed, match, timeline_seat_to_move(timeline));
        uint32_t turn = timeline_turn(timeline);
        if (!timeline_open_turn(timeline))
            continue;
        game_move moves[GAME_MAX_MOVES];
        size_t count = record->game->rules->legal_moves(timeline->state, moves);
        if (script_faults_at(&script, turn))
            timeline_forfeit(timeline, script.fault);
        else
            timeline_play(timeline, moves[script_choose(&script, turn, count)]);
    }
    return timeline;
}
