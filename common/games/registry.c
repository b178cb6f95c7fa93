#include "common/games/registry.h"

#include "common/base/text.h"

const struct game *game_find(const char *name, struct error *err)
{
    for (const struct game *const *game = all_games; *game; game++) {
        if (strcmp((*game)->name, name) == 0)
            return *game;
    }
    AUTO(buffer) known = {0};
    for (const struct game *const *game = all_games; *game; game++)
        text_list_add(&known, (*game)->name);
    error_set(err, ERROR_INPUT, "there is no game \"%.64s\"; choose one of %s", name,
              buffer_text(&known));
    return NULL;
}
