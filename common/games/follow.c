#include "common/games/follow.h"

static uint32_t deal(struct chance *chance, enum chance_stream stream, unsigned seat,
                     uint32_t bound)
{
    (void)seat;
    struct shown_rolls *rolls = CONTAINER_OF(chance, struct shown_rolls, chance);
    const json_t *face = json_object_get(rolls->shown, rolls->game->roll_fields[stream]);
    if (json_is_array(face))
        face = json_array_get(face, rolls->dealt[stream]++);
    json_int_t value = json_integer_value(face);
    if (value < 1 || value > bound) {
        rolls->missing = true;
        return 0;
    }
    return (uint32_t)(value - 1);
}

struct shown_rolls shown_rolls_in(const struct game *game, const json_t *shown)
{
    return (struct shown_rolls){.chance = {.draw = deal}, .game = game, .shown = shown};
}

static bool check_dealt(const struct shown_rolls *rolls, struct error *err)
{
    return !rolls->missing || error_set(err, ERROR_INPUT, "a roll is missing or impossible");
}

bool game_follow_roll(const struct game *game, void *state, const json_t *shown, struct error *err)
{
    if (game_is_over(state))
        return error_set(err, ERROR_INPUT, "a turn comes after the game's end");
    struct shown_rolls rolls = shown_rolls_in(game, shown);
    game_roll(game, state, &rolls.chance);
    return check_dealt(&rolls, err);
}

static bool follow_forfeit(const struct game *game, void *state, json_int_t turn, unsigned seat,
                           struct error *err)
{
    const struct progress *progress = game_progress(state);
    if (game_is_over(state) || (turn == 0 && !progress->rolled))
        game_withdraw(game, state, UINT32_C(1) << seat);
    else if (seat == progress->seat)
        game_forfeit(game, state);
    else
        return error_set(err, ERROR_INPUT, "seat %u forfeits out of turn", seat);
    return true;
}

static bool follow_skip(const struct game *game, void *state, struct error *err)
{
    game_move moves[GAME_MAX_MOVES];
    if (game->legal_moves(state, moves) > 0)
        return error_set(err, ERROR_INPUT, "a turn is skipped though it has a legal action");
    game_skip(game, state, NULL);
    return true;
}

static bool follow_action(const struct game *game, void *state, const json_t *event,
                          struct error *err)
{
    const json_t *action = json_object_get(event, "action");
    if (!action)
        return error_set(err, ERROR_INPUT, "an event has no action");
    if (!game_follow_roll(game, state, event, err))
        return false;
    if (json_is_null(action))
        return follow_skip(game, state, err);

    game_move move;
    if (!game->read_action(state, action, &move, err))
        return false;
    struct shown_rolls rolls = shown_rolls_in(game, event);
    game_play(game, state, move, &rolls.chance, NULL);
    return check_dealt(&rolls, err);
}

bool game_follow_event(const struct game *game, void *state, const json_t *event, struct error *err)
{
    const json_t *seat_field = json_object_get(event, "seat");
    json_int_t seat = json_integer_value(seat_field);
    json_int_t turn = json_integer_value(json_object_get(event, "turn"));
    if (!json_is_integer(seat_field) || seat < 0 || seat >= game_progress(state)->players)
        return error_set(err, ERROR_INPUT, "an event names no seat of this match");
    if (json_object_get(event, "forfeit"))
        return follow_forfeit(game, state, turn, (unsigned)seat, err);
    if (seat != game_progress(state)->seat)
        return error_set(err, ERROR_INPUT, "seat %lld moves out of turn", seat);
    return follow_action(game, state, event, err);
}
