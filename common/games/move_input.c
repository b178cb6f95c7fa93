#include "common/games/move_input.h"

#include <ctype.h>
#include <stdlib.h>

/* False if there is too much of it, or something that no move holds. */
static bool take_apart(const char *text, struct typed *typed)
{
    *typed = (struct typed){0};
    size_t letters = 0;
    while (*text) {
        unsigned char next = (unsigned char)*text;
        bool is_number = isdigit(next) || (next == '-' && isdigit((unsigned char)text[1]));
        if (is_number && typed->number_count < MOVE_INPUT_MAX_NUMBERS) {
            char *end;
            typed->numbers[typed->number_count++] = strtoll(text, &end, 10);
            text = end;
        } else if ((isalpha(next) || next == '?') && letters + 1 < sizeof typed->word) {
            typed->word[letters++] = (char)tolower(next);
            text++;
        } else if (isspace(next) || strchr(",;()[]\"'", next)) {
            text++;
        } else {
            return false;
        }
    }
    return true;
}

bool typed_is(const struct typed *typed, const char *word)
{
    return typed->word[0] && strncmp(word, typed->word, strlen(typed->word)) == 0;
}

const char *move_input_example(const struct game *game)
{
    return game->move_input ? game->move_input->example : "an action in JSON";
}

enum typed_kind move_input_read(const struct game *game, const void *state, const char *text,
                                json_t **action, struct error *slip)
{
    struct typed typed;
    bool is_plain = take_apart(text, &typed);
    *action = NULL;
    if (text[strspn(text, " \t\r")] == '\0')
        return TYPED_NOTHING;
    if (is_plain && typed.number_count == 0 && (typed_is(&typed, "help") || typed_is(&typed, "?")))
        return TYPED_HELP;
    if (is_plain && (strcmp(typed.word, "resign") == 0 || strcmp(typed.word, "quit") == 0))
        return TYPED_RESIGN;

    json_t *meant = NULL;
    if (!game->move_input)
        meant = json_loads(text, JSON_DECODE_ANY, NULL);
    else if (is_plain)
        meant = game->move_input->meaning(&typed);
    game_move move;
    if (meant && game->rules->read_action(state, meant, &move, slip)) {
        *action = meant;
        return TYPED_ACTION;
    }
    if (!meant)
        error_set(slip, ERROR_INPUT, "that is not a move; type %s", move_input_example(game));
    json_decref(meant);
    return TYPED_SLIP;
}
