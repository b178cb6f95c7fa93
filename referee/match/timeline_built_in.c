/* A timeline whose rules are a table of functions. */
#include "common/base/prng.h"
#include "common/base/writer.h"
#include "referee/match/timeline_kinds.h"

static void begin(struct timeline *timeline)
{
    if (timeline->chance)
        game_draw_setup(timeline->game, timeline->state, timeline->chance);
}

static struct buffer *begin_action_event(struct timeline *timeline)
{
    struct buffer *event = &timeline->events;
    timeline_begin_event(event, timeline_turn(timeline), timeline_seat_to_move(timeline));
    writer_key(event, "action");
    return event;
}

static bool open_turn(struct timeline *timeline)
{
    game_move moves[GAME_MAX_MOVES];
    game_roll(timeline->game, timeline->state, timeline->chance);
    if (timeline->game->rules->legal_moves(timeline->state, moves) > 0)
        return true;

    struct buffer *event = begin_action_event(timeline);
    writer_null(event);
    game_skip(timeline->game, timeline->state, event);
    writer_end_object(event);
    return false;
}

static bool read_action(const struct timeline *timeline, const json_t *action, game_move *move,
                        struct error *err)
{
    return timeline->game->rules->read_action(timeline->state, action, move, err);
}

static void play(struct timeline *timeline, game_move move)
{
    struct buffer *event = begin_action_event(timeline);
    timeline->game->rules->write_action(move, event);
    game_play(timeline->game, timeline->state, move, timeline->chance, event);
    writer_end_object(event);
}

static void drop(struct timeline *timeline, uint32_t seats, bool is_a_turn)
{
    for (unsigned seat = 0; seat < timeline->players; seat++) {
        if (seats >> seat & 1) {
            timeline_begin_forfeit(timeline, seat, &timeline->events);
            writer_end_object(&timeline->events);
        }
    }
    if (is_a_turn)
        game_forfeit(timeline->game, timeline->state);
    else
        game_withdraw(timeline->game, timeline->state, seats);
}

/* A random move, and if there is any choice, not one that ends the game. */
static game_move choose_opening_move(const struct timeline *timeline, struct prng *prng)
{
    const struct game *game = timeline->game;
    size_t size = game->state_size(&timeline->settings);
    AUTO_FREE void *after = alloc_resize(NULL, 1, size);
    game_move moves[GAME_MAX_MOVES];
    size_t count = game->rules->legal_moves(timeline->state, moves);
    game_move move;
    do {
        uint32_t index = prng_below(prng, (uint32_t)count);
        move = moves[index];
        moves[index] = moves[--count];
        game_play(game, memcpy(after, timeline->state, size), move, &prng->chance, NULL);
    } while (game_is_over(after) && count > 0);
    return move;
}

static void open_at_random(struct timeline *timeline, unsigned turns, uint64_t seed)
{
    struct prng prng = prng_seeded(seed);
    while (timeline_turn(timeline) <= turns && !game_is_over(timeline->state)) {
        if (open_turn(timeline))
            play(timeline, choose_opening_move(timeline, &prng));
    }
}

const struct timeline_kind built_in_timeline = {
    .size = sizeof(struct timeline),
    .begin = begin,
    .open_at_random = open_at_random,
    .open_turn = open_turn,
    .read_action = read_action,
    .play = play,
    .drop = drop,
};
