#include "common/games/cachex/internal.h"

static json_t *meaning(const struct typed *typed)
{
    if (typed_is(typed, "steal") && typed->number_count == 0)
        return json_pack("[s]", "STEAL");
    if ((!typed->word[0] || typed_is(typed, "place")) && typed->number_count == 2)
        return json_pack("[sII]", "PLACE", typed->numbers[0], typed->numbers[1]);
    return NULL;
}

const struct game_move_input cachex_move_input = {"row and column, as 2 3, or steal", meaning};
