#include "common/games/chutes/internal.h"

/* The picture calls a token A0 or B2. */
static json_t *meaning(const struct typed *typed)
{
    bool names_token = strlen(typed->word) <= 1 || typed_is(typed, "token");
    return names_token && typed->number_count == 1 ? json_integer(typed->numbers[0]) : NULL;
}

const struct game_move_input chutes_move_input = {"a token's number, as 0", meaning};
