#include "common/games/registry.h"

#include "common/base/text.h"

static const struct game **offered;
static size_t offered_count;

bool game_offer(const struct game *game, const char *folder, const char *path, struct error *err)
{
    if (game_find(game->name, err))
        return error_set(err, ERROR_INPUT, "two games are called %s; rename one", game->name);
    ((struct game *)game)->folder = folder;
    ((struct game *)game)->path = path;
    offered = alloc_resize(offered, offered_count + 1, sizeof(const struct game *));
    offered[offered_count++] = game;
    return true;
}

const struct game *game_at(size_t index)
{
    size_t built_in = 0;
    while (all_games[built_in])
        built_in++;
    if (index < built_in)
        return all_games[index];
    return index - built_in < offered_count ? offered[index - built_in] : NULL;
}

const struct game *game_find(const char *name, struct error *err)
{
    AUTO(buffer) known = {0};
    const struct game *game;
    for (size_t i = 0; (game = game_at(i)); i++) {
        if (strcmp(game->name, name) == 0)
            return game;
        text_list_add(&known, game->name);
    }
    error_set(err, ERROR_INPUT, "there is no game \"%.64s\"; choose one of %s", name,
              buffer_text(&known));
    return NULL;
}
