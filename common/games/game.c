#include "common/games/game.h"

#include "common/base/writer.h"

#include <assert.h>

uint64_t game_most_turns(const struct game *game, const struct settings *settings)
{
    return game->most_turns ? game->most_turns(settings) : game->turn_limit;
}

unsigned game_cpu_seconds(const struct game *game, const struct settings *settings)
{
    return game->default_cpu_seconds ? game->default_cpu_seconds(settings) : game->cpu_seconds;
}

void *game_new_state(const struct game *game, const struct settings *settings)
{
    void *state = alloc_resize(NULL, 1, game->state_size(settings));
    game_reset_state(game, settings, state);
    return state;
}

void game_reset_state(const struct game *game, const struct settings *settings, void *state)
{
    memset(state, 0, game->state_size(settings));
    struct progress *progress = state;
    progress->round = 1;
    progress->players = (uint8_t)game->players(settings);
    if (game->rules)
        game->rules->start(state, settings);
}

void game_free_state(const struct game *game, void *state)
{
    if (state && game->release)
        game->release(state);
    free(state);
}

void *game_copy_state(const struct game *game, const struct settings *settings, const void *state)
{
    size_t size = game->state_size(settings);
    void *copy = memcpy(alloc_resize(NULL, 1, size), state, size);
    if (game->retain)
        game->retain(copy);
    return copy;
}

void game_draw_setup(const struct game *game, void *state, struct chance *chance)
{
    if (game->rules->draw_setup)
        game->rules->draw_setup(state, chance);
}

void game_roll(const struct game *game, void *state, struct chance *chance)
{
    struct progress *progress = state;
    assert(!game_is_over(state));
    if (!progress->rolled && game->rules->roll)
        game->rules->roll(state, chance);
    progress->rolled = true;
}

bool game_is_legal(const struct game *game, const void *state, game_move move)
{
    if (game->rules->is_legal)
        return game->rules->is_legal(state, move);
    game_move moves[GAME_MAX_MOVES];
    size_t count = game->rules->legal_moves(state, moves);
    for (size_t i = 0; i < count; i++) {
        if (moves[i] == move)
            return true;
    }
    return false;
}

/* The first seat from `seat` on that still plays, or the number of players if there is none. */
static unsigned first_playing_from(const struct progress *progress, unsigned seat)
{
    while (seat < progress->players && game_has_forfeited(progress, seat))
        seat++;
    return seat;
}

static void pass_to_next_seat(const struct game *game, void *state)
{
    struct progress *progress = state;
    if (game_is_over(state))
        return;

    unsigned next = first_playing_from(progress, progress->seat + 1U);
    if (next == progress->players) {
        if (game->rules->end_round)
            game->rules->end_round(state);
        if (game_is_over(state))
            return;
        progress->round++;
        next = first_playing_from(progress, 0);
    }
    progress->seat = (uint8_t)next;
}

static void end_turn(const struct game *game, void *state)
{
    struct progress *progress = state;
    progress->turns_played++;
    progress->rolled = false;
    pass_to_next_seat(game, state);
}

void game_play(const struct game *game, void *state, game_move move, struct chance *chance,
               struct buffer *event)
{
    assert(game_progress(state)->rolled);
    game->rules->play(state, move, chance, event);
    end_turn(game, state);
}

void game_skip(const struct game *game, void *state, struct buffer *event)
{
    assert(game_progress(state)->rolled);
    if (event && game->rules->write_skip)
        game->rules->write_skip(state, event);
    end_turn(game, state);
}

static void drop_seats(const struct game *game, void *state, uint32_t seats)
{
    struct progress *progress = state;
    progress->forfeited |= seats;
    for (unsigned seat = 0; seat < progress->players; seat++) {
        if ((seats >> seat & 1) && game->rules->withdraw)
            game->rules->withdraw(state, seat);
    }
    int playing = progress->players - __builtin_popcount(progress->forfeited);
    if (playing <= 1 && !game_is_over(state))
        progress->ending = GAME_ENDED_BY_FORFEIT;
}

void game_forfeit(const struct game *game, void *state)
{
    assert(!game_is_over(state));
    drop_seats(game, state, UINT32_C(1) << game_progress(state)->seat);
    end_turn(game, state);
}

void game_withdraw(const struct game *game, void *state, uint32_t seats)
{
    const struct progress *progress = state;
    assert(!progress->rolled);
    drop_seats(game, state, seats);
    if (game_has_forfeited(state, progress->seat))
        pass_to_next_seat(game, state);
}

const char *game_end_reason(const struct game *game, const void *state)
{
    uint8_t ending = game_progress(state)->ending;
    if (ending == GAME_GOES_ON)
        return NULL;
    return ending == GAME_ENDED_BY_FORFEIT ? "forfeit" : game->endings[ending];
}

int game_compare_seats(const struct game *game, const void *state, unsigned a, unsigned b)
{
    int64_t lead = game->score(state, a) - game->score(state, b);
    if (lead == 0 && game->tie_break)
        lead = game->tie_break(state, a) - game->tie_break(state, b);
    return (lead > 0) - (lead < 0);
}

void game_write_setup(const struct game *game, const void *state, struct buffer *out)
{
    writer_begin_object(out);
    if (game->write_setup)
        game->write_setup(state, out);
    writer_end_object(out);
}

void game_write_state(const struct game *game, const void *state, struct buffer *out)
{
    writer_begin_object(out);
    game->write_state(state, out);
    writer_end_object(out);
}

void game_write_legal(const struct game *game, const void *state, struct buffer *out)
{
    game_move moves[GAME_MAX_MOVES];
    size_t count = game->rules->legal_moves(state, moves);
    writer_begin_array(out);
    for (size_t i = 0; i < count; i++)
        game->rules->write_action(moves[i], out);
    writer_end_array(out);
}
