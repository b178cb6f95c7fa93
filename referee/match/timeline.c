#include "referee/match/timeline.h"

#include "common/base/writer.h"
#include "referee/match/timeline_kinds.h"

#include <stdlib.h>

struct timeline *timeline_new(const struct game *game, const struct settings *settings,
                              const char *seed)
{
    const struct timeline_kind *kind = game->rules ? &built_in_timeline : &asked_timeline;
    struct timeline *timeline = alloc_zeroed(1, kind->size);
    timeline->kind = kind;
    timeline->game = game;
    timeline->settings = *settings;
    timeline->players = game->players(settings);
    timeline->state = game_new_state(game, settings);
    if (seed) {
        timeline->seed = alloc_text(seed);
        timeline->dice = dice_new(seed, timeline->players);
        timeline->chance = dice_chance(timeline->dice);
    }
    kind->begin(timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    if (!timeline)
        return;
    if (timeline->kind->release)
        timeline->kind->release(timeline);
    buffer_free(&timeline->events);
    dice_free(timeline->dice);
    game_free_state(timeline->game, timeline->state);
    free(timeline->seed);
    free(timeline);
}

void timeline_open_at_random(struct timeline *timeline, unsigned turns, uint64_t seed)
{
    timeline->kind->open_at_random(timeline, turns, seed);
}

void *timeline_first_state(const struct game *game, const struct settings *settings,
                           const char *seed, const json_t *setup)
{
    struct timeline *timeline = timeline_new(game, settings, seed);
    void *state = timeline->state;
    timeline->state = NULL;
    timeline_free(timeline);
    struct error unexpected; /* the setup is the referee's own, or was verified */
    if (setup && game->read_setup && !(seed && game->rules))
        game->read_setup(state, setup, &unexpected);
    return state;
}

uint32_t timeline_turn(const struct timeline *timeline)
{
    return game_progress(timeline->state)->turns_played + 1 + timeline->is_turn_pending;
}

unsigned timeline_seat_to_move(const struct timeline *timeline)
{
    return game_progress(timeline->state)->seat;
}

void timeline_begin_event(struct buffer *events, uint32_t turn, unsigned seat)
{
    writer_begin_object(events);
    writer_integer_field(events, "turn", turn);
    writer_integer_field(events, "seat", seat);
}

void timeline_begin_forfeit(const struct timeline *timeline, unsigned seat, struct buffer *events)
{
    timeline_begin_event(events, timeline->forfeits[seat].turn, seat);
    writer_string_field(events, "forfeit", verdict_name(timeline->forfeits[seat].verdict));
}

bool timeline_open_turn(struct timeline *timeline)
{
    return timeline->kind->open_turn(timeline);
}

bool timeline_read_action(const struct timeline *timeline, const json_t *action, game_move *move,
                          struct error *err)
{
    return timeline->kind->read_action(timeline, action, move, err);
}

void timeline_play(struct timeline *timeline, game_move move)
{
    timeline->kind->play(timeline, move);
}

void timeline_forfeit(struct timeline *timeline, enum verdict verdict)
{
    unsigned seat = timeline_seat_to_move(timeline);
    timeline->forfeits[seat] = (struct timeline_forfeit){verdict, timeline_turn(timeline)};
    timeline->kind->drop(timeline, UINT32_C(1) << seat, true);
}

void timeline_withdraw(struct timeline *timeline, const enum verdict *verdicts)
{
    uint32_t turn = game_is_over(timeline->state) ? timeline_turn(timeline) : 0;
    uint32_t seats = 0;
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        if (verdicts[seat] != VERDICT_OK && !game_has_forfeited(timeline->state, seat)) {
            timeline->forfeits[seat] = (struct timeline_forfeit){verdicts[seat], turn};
            seats |= UINT32_C(1) << seat;
        }
    }
    if (seats)
        timeline->kind->drop(timeline, seats, false);
}

struct server_message_view timeline_view(const struct timeline *timeline, unsigned seat,
                                         size_t *told)
{
    struct server_message_view view = {
        .game = timeline->game,
        .state = timeline->state,
        .events = {timeline->events.bytes, timeline->events.length},
    };
    if (timeline->kind->narrow)
        timeline->kind->narrow(timeline, seat, &view);
    size_t end = view.events.length;
    size_t from = *told + (*told > 0 && *told < end); /* past the comma */
    view.events = (struct span){from < end ? view.events.bytes + from : "", end - from};
    *told = end;
    return view;
}

void timeline_abandon_turn(struct timeline *timeline)
{
    struct progress *progress = timeline->state;
    progress->rolled = false;
    timeline->is_waiting = timeline->is_turn_pending = false;
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        if (!game_has_forfeited(progress, seat))
            timeline->forfeits[seat].verdict = VERDICT_OK;
    }
}

static bool is_placed_better(const struct timeline *timeline, unsigned seat, unsigned other)
{
    const struct timeline_forfeit *own = &timeline->forfeits[seat];
    const struct timeline_forfeit *others = &timeline->forfeits[other];
    if (others->verdict != VERDICT_OK)
        return own->verdict == VERDICT_OK || own->turn > others->turn;
    return own->verdict == VERDICT_OK &&
           game_compare_seats(timeline->game, timeline->state, seat, other) > 0;
}

void timeline_judge(const struct timeline *timeline, bool is_void, struct result *result)
{
    result->reason = is_void ? RESULT_VOID : game_end_reason(timeline->game, timeline->state);
    result->players = timeline->players;
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        struct seat_result *placed = &result->seats[seat];
        placed->score = timeline->game->score(timeline->state, seat);
        placed->verdict = timeline->forfeits[seat].verdict;
        placed->rank = 1;
        for (unsigned other = 0; other < timeline->players && !is_void; other++)
            placed->rank += is_placed_better(timeline, other, seat);
    }
}
