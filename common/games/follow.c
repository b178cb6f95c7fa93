#include "common/games/follow.h"

static uint32_t deal(struct chance *chance, enum chance_stream stream, unsigned seat,
                     uint32_t bound)
{
    (void)seat;
    struct shown_rolls *rolls = CONTAINER_OF(chance, struct shown_rolls, chance);
    const json_t *face = json_object_get(rolls->shown, rolls->game->rules->roll_fields[stream]);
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

bool shown_rolls_check(const struct shown_rolls *rolls, struct error *err)
{
    return !rolls->missing || error_set(err, ERROR_INPUT, "a roll is missing or impossible");
}

bool game_follow_roll(const struct game *game, void *state, const json_t *shown, struct error *err)
{
    if (game_is_over(state))
        return error_set(err, ERROR_INPUT, "a turn comes after the game's end");
    struct shown_rolls rolls = shown_rolls_in(game, shown);
    game_roll(game, state, &rolls.chance);
    return shown_rolls_check(&rolls, err);
}

bool game_is_outside_turns(const void *state, const json_t *event)
{
    json_int_t turn = json_integer_value(json_object_get(event, "turn"));
    return game_is_over(state) || (turn == 0 && !game_progress(state)->rolled);
}

bool game_read_turn(const struct game *game, void *state, const json_t *event,
                    struct chance *chance, struct recorded_turn *turn, struct error *err)
{
    *turn = (struct recorded_turn){0};
    if (game_is_over(state))
        return error_set(err, ERROR_INPUT, "the game was over before it");
    game_roll(game, state, chance);
    const json_t *action = json_object_get(event, "action");
    if (!action || json_is_null(action))
        error_set(err, ERROR_INPUT, "it has no action, but the seat had one");
    else if (game->rules->read_action(state, action, &turn->move, err))
        return true;
    else
        error_prefix(err, "its action is illegal with these dice and these earlier moves");
    game_move moves[GAME_MAX_MOVES];
    turn->is_skipped = game->rules->legal_moves(state, moves) == 0;
    return turn->is_skipped;
}

bool game_apply_event(const struct game *game, void *state, const json_t *event,
                      struct chance *chance, struct error *err)
{
    const json_t *seat_field = json_object_get(event, "seat");
    json_int_t seat = json_integer_value(seat_field);
    if (!json_is_integer(seat_field) || seat < 0 || seat >= game_progress(state)->players)
        return error_set(err, ERROR_INPUT, "an event names no seat of this match");
    if (game->follow)
        return game->follow(game, state, event, err);
    bool is_forfeit = json_object_get(event, "forfeit");
    struct recorded_turn turn;
    if (is_forfeit && game_is_outside_turns(state, event))
        game_withdraw(game, state, UINT32_C(1) << seat);
    else if (seat != game_progress(state)->seat)
        return error_set(err, ERROR_INPUT, "seat %lld acts out of turn", seat);
    else if (is_forfeit)
        game_forfeit(game, state);
    else if (!game_read_turn(game, state, event, chance, &turn, err))
        return false;
    else if (turn.is_skipped)
        game_skip(game, state, NULL);
    else
        game_play(game, state, turn.move, chance, NULL);
    return true;
}

bool game_follow_event(const struct game *game, void *state, const json_t *event, struct error *err)
{
    struct shown_rolls rolls = shown_rolls_in(game, event);
    bool is_applied = game_apply_event(game, state, event, &rolls.chance, err);
    return shown_rolls_check(&rolls, err) && is_applied;
}
