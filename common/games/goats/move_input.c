#include "common/games/goats/internal.h"

static json_t *meaning(const struct typed *typed)
{
    bool says_nothing =
        typed->number_count == 0 || (typed->number_count == 1 && typed->numbers[0] == 0);
    if (says_nothing && (!typed->word[0] || typed_is(typed, "pass")))
        return json_array();
    /* From a person a useless sum is a slip, such as the dice typed in place of their sum. */
    for (size_t i = 0; i < typed->number_count; i++) {
        if (typed->numbers[i] < GOATS_LOWEST_SUM || typed->numbers[i] > GOATS_HIGHEST_SUM)
            return NULL;
    }
    if (says_nothing || (typed->word[0] && strcmp(typed->word, "and") != 0))
        return NULL;
    json_t *sums = json_array();
    for (size_t i = 0; i < typed->number_count; i++)
        json_array_append_new(sums, json_integer(typed->numbers[i]));
    return sums;
}

const struct game_move_input goats_move_input = {"mountains from 5 to 10, as 5 9, or pass",
                                                 meaning};
