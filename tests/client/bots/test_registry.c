#include "client/bots/registry.h"
#include "common/games/registry.h"

#include <criterion/criterion.h>

Test(registry, every_house_bot_has_a_strategy)
{
    for (const struct game *const *game = all_games; *game; game++) {
        cr_assert(strategy_find(*game, "random"));
        cr_assert_null(strategy_find(*game, "nobody"));
        for (const struct house_bot *bot = (*game)->house_bots; bot && bot->name; bot++)
            cr_assert(strategy_find(*game, bot->name), "%s has no %s", (*game)->name, bot->name);
    }
}
