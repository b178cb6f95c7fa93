#include "referee/store/games.h"

#include "common/base/writer.h"
#include "common/games/registry.h"
#include "common/games/staff/description.h"
#include "referee/store/sql.h"

#define RULES_TERM "rules of "

bool store_require_rules(struct store *store, const struct game *game, struct error *err)
{
    if (!game->description)
        return true;
    AUTO_FREE char *term = alloc_printf(RULES_TERM "%s", game->name);
    AUTO_FREE char *stored = NULL;
    AUTO(buffer) description = {0};
    writer_json(&description, game->description);
    if (!store_get_term(store, term, &stored, err))
        return false;
    if (stored && strcmp(stored, buffer_text(&description)) != 0)
        return error_set(err, ERROR_INPUT,
                         "the rules of %s have changed since the games in %s were played (any of "
                         "their files counts); put them back, or name another --db",
                         game->name, store_path(store));
    return store_require_term(store, term, buffer_text(&description), err);
}

static bool offer(const char *name, const char *text, struct error *err)
{
    json_auto_t *description = json_loads(text, 0, NULL);
    const struct game *game = staff_game_of(name, description, err);
    return game && game_offer(game, NULL, NULL, err);
}

bool store_offer_games(const char *path, struct error *err)
{
    struct store *store = store_open(path, STORE_READ, err);
    if (!store)
        return false;
    struct query query = query_begin(
        store, "SELECT name, value FROM terms WHERE name GLOB '" RULES_TERM "*' ORDER BY name");
    bool is_offered = true;
    while (is_offered && query_next(&query))
        is_offered =
            offer(query_text(&query, 0) + strlen(RULES_TERM), query_text(&query, 1), err) ||
            error_prefix(err, "%s", path);
    struct error unread;
    is_offered = query_end(&query, is_offered ? err : &unread) && is_offered;
    store_close(store);
    return is_offered;
}
