#include "referee/match/timeline.h"

#include "common/base/writer.h"

#include <stdlib.h>

struct timeline *timeline_new(const struct game *game, const struct settings *settings,
                              const char *seed)
{
    unsigned players = game->players(settings);
    struct timeline *timeline =
        alloc_zeroed(1, sizeof *timeline + players * sizeof timeline->forfeits[0]);
    timeline->game = game;
    timeline->settings = *settings;
    timeline->players = players;
    timeline->state = game_new_state(game, settings);
    if (!seed)
        return timeline;
    timeline->seed = alloc_text(seed);
    timeline->dice = dice_new(seed, players);
    timeline->chance = dice_chance(timeline->dice);
    game_draw_setup(game, timeline->state, timeline->chance);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    if (!timeline)
        return;
    buffer_free(&timeline->events);
    dice_free(timeline->dice);
    free(timeline->state);
    free(timeline->seed);
    free(timeline);
}

uint32_t timeline_turn(const struct timeline *timeline)
{
    return game_progress(timeline->state)->turns_played + 1;
}

unsigned timeline_seat_to_move(const struct timeline *timeline)
{
    return game_progress(timeline->state)->seat;
}

static struct buffer *begin_event(struct timeline *timeline, uint32_t turn, unsigned seat)
{
    struct buffer *event = &timeline->events;
    writer_begin_object(event);
    writer_integer_field(event, "turn", turn);
    writer_integer_field(event, "seat", seat);
    return event;
}

static struct buffer *begin_action_event(struct timeline *timeline)
{
    struct buffer *event =
        begin_event(timeline, timeline_turn(timeline), timeline_seat_to_move(timeline));
    writer_key(event, "action");
    return event;
}

bool timeline_open_turn(struct timeline *timeline)
{
    game_move moves[GAME_MAX_MOVES];
    game_roll(timeline->game, timeline->state, timeline->chance);
    if (timeline->game->legal_moves(timeline->state, moves) > 0)
        return true;

    struct buffer *event = begin_action_event(timeline);
    writer_null(event);
    game_skip(timeline->game, timeline->state, event);
    writer_end_object(event);
    return false;
}

void timeline_play(struct timeline *timeline, game_move move)
{
    struct buffer *event = begin_action_event(timeline);
    timeline->game->write_action(move, event);
    game_play(timeline->game, timeline->state, move, timeline->chance, event);
    writer_end_object(event);
}

static void note_forfeit(struct timeline *timeline, uint32_t turn, unsigned seat,
                         enum verdict verdict)
{
    timeline->forfeits[seat] = (struct timeline_forfeit){.verdict = verdict, .turn = turn};
    struct buffer *event = begin_event(timeline, turn, seat);
    writer_string_field(event, "forfeit", verdict_name(verdict));
    writer_end_object(event);
}

void timeline_forfeit(struct timeline *timeline, enum verdict verdict)
{
    note_forfeit(timeline, timeline_turn(timeline), timeline_seat_to_move(timeline), verdict);
    game_forfeit(timeline->game, timeline->state);
}

void timeline_withdraw(struct timeline *timeline, const enum verdict *verdicts)
{
    uint32_t turn = game_is_over(timeline->state) ? timeline_turn(timeline) : 0;
    uint32_t seats = 0;
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        if (verdicts[seat] != VERDICT_OK && !game_has_forfeited(timeline->state, seat)) {
            note_forfeit(timeline, turn, seat, verdicts[seat]);
            seats |= UINT32_C(1) << seat;
        }
    }
    if (seats)
        game_withdraw(timeline->game, timeline->state, seats);
}

void timeline_abandon_turn(struct timeline *timeline)
{
    struct progress *progress = timeline->state;
    progress->rolled = false;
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
