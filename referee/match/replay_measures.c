#include "referee/match/replay_measures.h"

#include "common/base/dice.h"

#include <stdlib.h>

/* Before the first turn or after the last. */
static bool redo_withdrawal(const struct game *game, void *state, const json_t *event)
{
    json_int_t seat = json_integer_value(json_object_get(event, "seat"));
    if (!json_object_get(event, "forfeit") || seat < 0 || seat >= game_progress(state)->players)
        return false;
    game_withdraw(game, state, UINT32_C(1) << seat);
    return true;
}

static bool redo_turn(const struct game *game, void *state, const json_t *event,
                      struct chance *chance, struct error *err)
{
    if (json_object_get(event, "forfeit")) {
        game_forfeit(game, state);
        return true;
    }
    game_roll(game, state, chance);
    game_move moves[GAME_MAX_MOVES];
    if (game->legal_moves(state, moves) == 0) {
        game_skip(game, state, NULL);
        return true;
    }
    const json_t *action = json_object_get(event, "action");
    game_move move;
    if (!action || !game->read_action(state, action, &move, err))
        return false;
    game_play(game, state, move, chance, NULL);
    return true;
}

bool replay_measure(const struct recorded *record, const struct measures *measures,
                    struct readings *readings, struct error *err)
{
    const struct game *game = record->game;
    void *state = game_new_state(game, &record->settings);
    struct dice *dice = dice_new(record->seed, game_progress(state)->players);
    game_draw_setup(game, state, dice_chance(dice));
    *readings = (struct readings){0};

    bool holds = true;
    for (size_t i = 0; holds && i < json_array_size(record->events); i++) {
        const json_t *event = json_array_get(record->events, i);
        if (game_is_over(state) || json_integer_value(json_object_get(event, "turn")) == 0) {
            holds = redo_withdrawal(game, state, event);
        } else {
            measures_read_turn(measures, state, readings);
            holds = redo_turn(game, state, event, dice_chance(dice), err);
        }
    }
    holds = holds && game_is_over(state);
    if (holds)
        measures_read_end(measures, state, readings);
    dice_free(dice);
    free(state);
    return holds || error_set(err, ERROR_INPUT, "its events do not make a whole game");
}
