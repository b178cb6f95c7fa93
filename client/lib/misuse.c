#include "client/lib/misuse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void misuse(const char *function, const char *format, ...)
{
    struct error flaw;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(flaw.text, sizeof flaw.text, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "%s(): %s\n", function, flaw.text);
    abort();
}

static void explain_unmarked(referee_move move, const char *lead, struct error *flaw)
{
    error_set(flaw, ERROR_INPUT,
              "%s %u, which is not a move: use moves[i] from referee_legal_moves(), and not the "
              "index i, REFEREE_NO_MOVE or a variable that was never set",
              lead, move);
}

/* The referee's own reader of actions knows which rule is broken. */
static void find_broken_rule(const referee_position *position, const char *action_text,
                             struct error *rule)
{
    if (game_is_over(position->state)) {
        error_set(rule, ERROR_INPUT, "the game is over (ask referee_is_over() first)");
    } else if (position->game->rules->roll && !game_progress(position->state)->rolled) {
        error_set(rule, ERROR_INPUT, "no dice are rolled in this position");
    } else {
        json_auto_t *action = json_loads(action_text, JSON_DECODE_ANY, NULL);
        game_move move;
        if (position->game->rules->read_action(position->state, action, &move, rule))
            error_set(rule, ERROR_INPUT, "referee_legal_moves() does not list it");
    }
}

void misuse_explain_move(const referee_position *position, referee_move move, const char *lead,
                         struct error *flaw)
{
    if (!move_is_marked(move)) {
        explain_unmarked(move, lead, flaw);
        return;
    }
    AUTO(buffer) action = {0};
    position->game->rules->write_action(move_unmarked(move), &action);
    find_broken_rule(position, buffer_text(&action), flaw);
    error_prefix(flaw, "%s %s, which is illegal", lead, buffer_text(&action));
}

void check_given(const char *function, const char *what, const void *pointer)
{
    if (!pointer)
        misuse(function, "it was given NULL as its %s", what);
}

void check_range(const char *function, const char *what, int value, int least, int most)
{
    if (value < least || value > most)
        misuse(function, "%s is %d, but must be from %d to %d", what, value, least, most);
}

void check_position(const char *function, const referee_position *position)
{
    check_given(function, "position", position);
    if (position->kind == POSITION_FREED)
        misuse(function, "the position has been freed already");
    if (position->kind != POSITION_COPY && position->kind != POSITION_OF_MATCH)
        misuse(function, "it was given a pointer to something other than a position");
}

void check_copy(const char *function, const referee_position *position)
{
    check_position(function, position);
    if (position->kind != POSITION_COPY)
        misuse(function, "the match's own position may not be changed or freed: work on a copy, "
                         "from referee_position_copy()");
}

const void *check_game(const char *function, const referee_position *position,
                       const struct game *game)
{
    check_position(function, position);
    if (position->game != game)
        misuse(function, "this function is for %s, but the match is one of %s", game->name,
               position->game->name);
    return position->state;
}

void check_seat(const char *function, const referee_position *position, int seat)
{
    check_position(function, position);
    check_range(function, "the seat", seat, 0, game_progress(position->state)->players - 1);
}

game_move check_move(const char *function, referee_move move)
{
    if (move_is_marked(move))
        return move_unmarked(move);
    struct error flaw;
    explain_unmarked(move, "it was given", &flaw);
    misuse(function, "%s", flaw.text);
}

game_move check_legal(const char *function, const referee_position *position, referee_move move)
{
    if (referee_is_legal(position, move))
        return move_unmarked(move);
    struct error flaw;
    misuse_explain_move(position, move, "it was given", &flaw);
    misuse(function, "%s", flaw.text);
}
