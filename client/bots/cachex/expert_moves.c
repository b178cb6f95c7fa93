#include "client/bots/cachex/expert_moves.h"

#include <stdlib.h>

enum {
    BEST_RECORD = 1024,
    LESSON_WEIGHT = 8, /* for each move of depth */
    FAVOURITE_RANK = 100000,
    CAPTURE_RANK = 4000,
    REPLY_RANK = 600,
    RESCUE_RANK = 800,
    PATH_RANK = 300,
    THREAT_RANK = 300,
    CONTACT_RANK = 300,
};

struct hex_set expert_playable_hexes(const struct cachex_position *position,
                                     const struct expert_survey *survey)
{
    if (!expert_must_defend(survey))
        return position->empty;
    /* One stone cannot fill two gaps, but a capture may break the chain. */
    const struct expert_paths *gaps = &survey->waiter.paths;
    struct hex_set captures = survey->mover.attacks.captures;
    return gaps->narrows == 1 ? hex_set_either(captures, gaps->hexes) : captures;
}

static int promise_of(unsigned hex, const struct expert_survey *survey)
{
    return CAPTURE_RANK * hex_set_has(&survey->mover.attacks.captures, hex) +
           RESCUE_RANK * hex_set_has(&survey->waiter.attacks.captures, hex) +
           THREAT_RANK * hex_set_has(&survey->mover.attacks.threats, hex) +
           PATH_RANK * hex_set_has(&survey->mover.paths.hexes, hex) +
           PATH_RANK * hex_set_has(&survey->waiter.paths.hexes, hex);
}

static void add_move(struct expert_moves *moves, game_move move, int rank)
{
    /* Lifted above 0, so that the move is the remainder. */
    moves->ranked[moves->count++] = (rank + BEST_RECORD) * CACHEX_GRID + (int32_t)move;
}

void expert_moves_list(struct expert_moves *moves, struct hex_set hexes,
                       const struct cachex_position *position, const struct expert_survey *survey,
                       const struct expert_lessons *lessons, game_move favourite)
{
    moves->count = moves->taken = 0;
    if (position->turns_played == 1)
        add_move(moves, CACHEX_STEAL, favourite == CACHEX_STEAL ? FAVOURITE_RANK : CAPTURE_RANK);

    unsigned reply = lessons->replies[position->seat][position->last_hex];
    struct hex_set contact =
        hex_set_neighbours(hex_set_either(position->stones[0], position->stones[1]));
    for (unsigned hex; (hex = hex_set_take(&hexes));) {
        int rank = promise_of(hex, survey) + CONTACT_RANK * hex_set_has(&contact, hex) +
                   REPLY_RANK * (hex == reply) + lessons->records[position->seat][hex];
        add_move(moves, hex, hex == favourite ? FAVOURITE_RANK : rank);
    }
}

/* Most lists are dropped after a move or two, so sorting them would be wasted. */
game_move expert_moves_take(struct expert_moves *moves)
{
    if (moves->taken == moves->count)
        return EXPERT_NO_MOVE;
    size_t best = moves->taken;
    int32_t highest = moves->ranked[best];
    for (size_t i = best + 1; i < moves->count; i++) {
        if (moves->ranked[i] > highest) {
            highest = moves->ranked[i];
            best = i;
        }
    }
    moves->ranked[best] = moves->ranked[moves->taken];
    moves->ranked[moves->taken++] = highest;
    return (game_move)highest % CACHEX_GRID;
}

/* Old results fade as new ones come, which keeps a record within BEST_RECORD of 0. */
static void amend_record(int16_t *record, int change)
{
    *record = (int16_t)(*record + change - *record * abs(change) / BEST_RECORD);
}

void expert_lessons_learn(struct expert_lessons *lessons, const struct expert_moves *moves,
                          const struct cachex_position *position, int depth)
{
    int weight = LESSON_WEIGHT * depth;
    int16_t *records = lessons->records[position->seat];
    for (size_t i = 0; i + 1 < moves->taken; i++)
        amend_record(&records[moves->ranked[i] % CACHEX_GRID], -weight);
    int refutation = moves->ranked[moves->taken - 1] % CACHEX_GRID;
    amend_record(&records[refutation], weight);
    lessons->replies[position->seat][position->last_hex] = (uint8_t)refutation;
}
